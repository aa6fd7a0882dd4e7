import { protocolSchema } from '#shared/contract/reader.ts';
import type { Handler } from '../handler.ts';
import { announceProject } from '../projects/open-project.ts';

export const setProtocol: Handler<'setProtocol'> = (station, changes) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'change how images are read');
  project.database.write(() => {
    const protocol = protocolSchema.parse({ ...project.settings.protocol, ...changes });
    project.cases.setProtocol(protocol);
    project.audit.record('protocol-set', lead.id, protocol);
  });
  return announceProject(station);
};

export const requestReads: Handler<'requestReads'> = (station, { imageId, reads }) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'ask for more reads');
  project.database.write(() => {
    project.cases.requestReads(project.images.get(imageId).id, reads);
    project.audit.record('reads-requested', lead.id, { imageId, reads });
  });
  station.changed(imageId);
};
