import { linkSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { digestOfText } from '#project/digest.ts';
import { patientKeyOf } from '#project/patients.ts';
import { Project } from '#project/project.ts';

/** More than a benchmark pages through; a copy of every prediction would take gigabytes. */
const FULL_COPIES = 2000;
const IMAGES_PER_PATIENT = 4;
const ADVICE = 'modelId, finding, viewInferred, chestWall, advice, reviewReasons';

function addCopy(project: Project, original: string, i: number, total: number): void {
  const { database, objects } = project;
  const image = project.images.get(original);
  const patient = Math.floor(i / IMAGES_PER_PATIENT);
  const id = digestOfText(`copy ${i}`);
  const facts = {
    ...image.facts,
    patientId: `P${patient}`,
    patientName: `Copy^${patient}`,
    studyUid: `2.25.${patient}`,
  };
  const patientKey = patientKeyOf(id, facts);
  project.addImage({ ...image, id, name: `copy-${i}`, facts, patientKey }, project.settings.get('readerId')!);
  const parameters = { id, original, doubt: -i / total };
  database.run(
    `UPDATE cases SET doubt = :doubt, (${ADVICE}) = (SELECT ${ADVICE} FROM cases WHERE id = :original) WHERE id = :id`,
    parameters,
  );
  if (i >= FULL_COPIES) return;
  database.run(
    'INSERT INTO predictions SELECT :id, body, costs FROM predictions WHERE imageId = :original',
    parameters,
  );
  database.run(
    'INSERT INTO thumbnails SELECT :id, jpeg FROM thumbnails WHERE imageId = :original',
    parameters,
  );
  mkdirSync(dirname(objects.pathOf(id)), { recursive: true });
  linkSync(objects.pathOf(original), objects.pathOf(id));
}

/**
 * Fills a project to `total` images with copies of its own, under other patients and after them in the order of doubt.
 * Predict the originals first, or the copies all await the model. Only the first copies can be opened, and none verifies.
 */
export function padProject(folder: string, total: number): void {
  const project = Project.open(folder);
  try {
    const originals = project.database.values<string>('SELECT id FROM cases ORDER BY n');
    project.database.execute('PRAGMA cache_size = -524288');
    project.database.write(() => {
      for (let i = 0; i < total - originals.length; i++)
        addCopy(project, originals[i % originals.length], i, total);
    });
  } finally {
    project.close();
  }
}
