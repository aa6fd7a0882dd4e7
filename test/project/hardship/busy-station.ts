// A process that works on a project until it is killed or refused, and prints each id that it is told is saved.
// Arguments: the project, then a folder to import, or else it signs.
import { writeSync } from 'node:fs';
import { messageOf } from '#shared/user-error.ts';
import { Workstation } from '#workstation/workstation.ts';
import { draft, reading } from '../readings.ts';

const [folder, data] = process.argv.slice(2);
const station = new Workstation();
const acknowledge = (id: string) => writeSync(1, `${id}\n`);

try {
  await station.call('openProject', undefined, [folder]);
  if (data) {
    station.subscribe((event, payload) => {
      const imageId = event === 'caseChanged' && (payload as { imageId: string | null }).imageId;
      if (imageId) acknowledge(imageId);
    });
    await station.call('importImages', undefined, [data]);
  } else {
    const ids = station.project.cases.ids('all');
    for (;;) {
      const [imageId, width] = [ids[Math.floor(Math.random() * ids.length)], 30 + 20 * Math.random()];
      await station.call('saveDraft', { imageId, draft: draft(width) });
      acknowledge((await station.call('sign', { imageId, reading: reading(width) })).id);
    }
  }
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
await station.close();
