import { setTimeout as sleep } from 'node:timers/promises';
import { Predictor } from '#workstation/predictor.ts';
import { Workstation } from '#workstation/workstation.ts';

/** Imports images into a project, new or not, and waits for the starter model to outline them all. */
export async function outlinedProject(folder: string, paths: string[]): Promise<void> {
  const station = new Workstation({ startPredictor: (onState) => new Predictor({ onState }) });
  try {
    await station.call('createProject', undefined, [folder]);
    await station.call('importImages', undefined, paths);
    for (; ; await sleep(200)) {
      const { rows } = await station.call('worklist', {});
      const failed = rows.find(({ predictionError }) => predictionError);
      if (failed) throw new Error(`${failed.name}: ${failed.predictionError}`);
      if (rows.every(({ finding }) => finding)) return;
    }
  } finally {
    await station.close();
  }
}
