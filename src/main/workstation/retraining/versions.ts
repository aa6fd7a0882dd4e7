import { decodeModel } from '#engine/model/model-file.ts';
import { writeAtomically } from '#project/durable.ts';
import { splitOf } from '#project/patients.ts';
import type { ModelList } from '#shared/contract/models.ts';
import { UserError } from '#shared/user-error.ts';
import type { Handler } from '../handler.ts';
import { readModelFile } from '../models/model-files.ts';
import { checkOutside } from '../safekeeping/outside-project.ts';
import type { Workstation } from '../workstation.ts';
import {
  announceModels,
  fileOf,
  keepStarter,
  promote,
  promotionsIn,
  recordOf,
  register,
} from './registry.ts';

/** The starter model is listed before the project has a copy of it, under the number that it will get. */
export async function models({ project }: Workstation): Promise<ModelList> {
  const starter = await readModelFile();
  const versions = project.models.all();
  if (!project.models.has(starter.id))
    versions.unshift({
      ...recordOf(starter, { origin: 'starter' }),
      version: versions.length + 1,
      purgedImages: 0,
    });
  const promotions = promotionsIn(project, starter.id);
  return { versions, currentId: promotions.at(-1)!, previousId: promotions.at(-2) ?? null };
}

export const modelData: Handler<'modelData'> = ({ project }, { modelId }) =>
  project.models.sourcesOf(modelId).map((source) => {
    const image = project.images.has(source.imageId) ? project.images.get(source.imageId) : null;
    return { ...source, name: image && image.name, split: image && splitOf(image.patientKey) };
  });

export const promoteModel: Handler<'promoteModel'> = async (station, { modelId }) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'promote a model');
  const starterId = await keepStarter(project, lead.id);
  // A model that cannot be loaded must not replace one that can.
  await fileOf(project, modelId);
  promote(project, lead.id, modelId, starterId);
  announceModels(station);
  return models(station);
};

export const rollBackModel: Handler<'rollBackModel'> = (station) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'roll back a model');
  project.database.write(() => {
    const earlier = project.models.promotions.slice(0, -1);
    if (earlier.length === 0) throw new UserError('There is no earlier model to roll back to.');
    project.models.setPromotions(earlier, 'model-rolled-back', lead.id);
  });
  announceModels(station);
  return models(station);
};

export const importModel: Handler<'importModel'> = async (station, _, [path]) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'import a model');
  const file = await readModelFile(path);
  if (!decodeModel(file.bytes).parts.boundary)
    throw new UserError(`${path}: A project needs a boundary model, and this file holds another kind.`);
  await keepStarter(project, lead.id);
  await register(project, lead.id, file, { origin: 'imported' });
  announceModels(station);
  return project.models.get(file.id);
};

export const exportModel: Handler<'exportModel'> = async (station, { modelId }, [path]) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'export a model');
  checkOutside(project, path);
  await keepStarter(project, lead.id);
  if (project.models.get(modelId).purgedImages > 0)
    throw new UserError(
      'This model learned from a patient who has been purged. Retrain, and export the new one.',
    );
  const { bytes } = await fileOf(project, modelId);
  await writeAtomically(path, [bytes]);
  project.audit.record('model-exported', lead.id, { id: modelId });
  return { bytes: bytes.length };
};
