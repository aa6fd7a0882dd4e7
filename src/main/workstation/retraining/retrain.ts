import { decodeModel, modelIdOf } from '#engine/model/model-file.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import { lastRevision, noteLearned } from '#project/corrections.ts';
import { paced } from '#project/pace.ts';
import type { Project } from '#project/project.ts';
import type { CheckedArgs } from '#shared/contract/calls.ts';
import type { RetrainingOutcome, RetrainingProgress } from '#shared/contract/models.ts';
import { clamp } from '#shared/statistics.ts';
import type { Workstation } from '../workstation.ts';
import { makeCandidate } from './candidate.ts';
import { type Checkpoint, dropCheckpoint, readCheckpoint, saveCheckpoint } from './checkpoint.ts';
import { Examiner } from './examiner.ts';
import { lessonsIn, stillStands } from './lessons.ts';
import { loadMaterial } from './material.ts';
import { allIn, planFor, trainedIn } from './plan.ts';
import { fileOf, keepStarter, promote, promotionsIn, register } from './registry.ts';
import { Timekeeper } from './timekeeper.ts';
import { tune } from './tune.ts';

export interface Job extends CheckedArgs<'retrain'> {
  readerId: string;
  /** Called once there is something to train on. */
  startEngine: () => Promise<EngineProcess>;
  onProgress: (progress: RetrainingProgress) => void;
}

const [LEAST_MINUTES, MOST_MINUTES, IMAGES_A_MINUTE] = [2, 30, 25];

async function canResume(project: Project, saved: Checkpoint, baseId: string, job: Job): Promise<boolean> {
  const { minutes = saved.effort.minutes, steps = saved.effort.steps } = job;
  if (saved.baseId !== baseId || minutes !== saved.effort.minutes || steps !== saved.effort.steps)
    return false;
  // Its weights may have learned a label that has been corrected or purged since.
  for await (const lesson of paced(allIn(saved.plan))) if (!stillStands(project, lesson)) return false;
  return true;
}

async function begin(project: Project, baseId: string, { minutes, steps, seed }: Job): Promise<Checkpoint> {
  const upToRevision = lastRevision(project);
  const plan = planFor(await lessonsIn(project));
  const suited = clamp(Math.round(trainedIn(plan).length / IMAGES_A_MINUTE), LEAST_MINUTES, MOST_MINUTES);
  const effort = steps ? { steps } : { minutes: minutes ?? suited };
  return {
    baseId,
    plan,
    upToRevision,
    effort,
    seed,
    legsDone: 0,
    done: 0,
    steps: 0,
    weights: [],
    curves: [],
  };
}

/**
 * Every run starts from the model that the current one descends from, and learns all of the site's labels anew. So
 * held-out patients are truly unseen, forgetting does not add up over runs, and a purged patient leaves no trace.
 */
export async function retrain(station: Workstation, job: Job): Promise<RetrainingOutcome> {
  const { project } = station;
  const { readerId } = job;
  const time = new Timekeeper(job.onProgress);
  const starterId = await keepStarter(project, readerId);
  const currentId = (): string => promotionsIn(project, starterId).at(-1)!;
  const current = await fileOf(project, currentId());
  const baseFile = await fileOf(project, project.models.get(current.id).parentId ?? current.id);
  const base = decodeModel(baseFile.bytes);

  const saved = await readCheckpoint(project);
  const resumed = saved !== null && (await canResume(project, saved, baseFile.id, job));
  const start = resumed ? saved : await begin(project, baseFile.id, job);
  time.begin(start);
  const engine = await job.startEngine();
  await saveCheckpoint(project, start);

  const material = await loadMaterial(station, engine, start.plan, (done) => time.reading(done));
  const examiner = new Examiner(project, engine, material, current, baseFile);
  const until = await time.rehearse(() => examiner.examineCurrent());
  const tuned = await tune(start, {
    engine,
    base: base.parts,
    plan: material.plan,
    until,
    onStep: (done, curves) => time.training(done, curves),
    onCheckpoint: (checkpoint) => saveCheckpoint(project, checkpoint),
  });

  time.comparing();
  const bytes = await makeCandidate(engine, base, tuned, material, examiner);
  const { comparison, cases } = await examiner.conclude();
  const id = modelIdOf(bytes);
  await register(
    project,
    readerId,
    { id, bytes },
    { origin: 'retrained', parentId: baseFile.id, comparison },
    () => {
      project.models.addEvidence(id, trainedIn(material.plan), cases);
      noteLearned(project, start.upToRevision);
      // A lead may have changed the model, or purged a patient, while this one trained.
      const isSound = currentId() === current.id && project.models.get(id).purgedImages === 0;
      if (job.promote && comparison.verdict.outcome === 'better' && isSound)
        promote(project, readerId, id, starterId);
    },
  );
  await dropCheckpoint(project);
  return { model: project.models.get(id), promoted: currentId() === id, resumed, skipped: material.skipped };
}
