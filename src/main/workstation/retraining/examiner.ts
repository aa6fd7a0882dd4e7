import { decodeModel } from '#engine/model/model-file.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import { paced } from '#project/pace.ts';
import type { HeldOutCase } from '#project/models.ts';
import type { Project } from '#project/project.ts';
import type { Comparison } from '#shared/contract/models.ts';
import type { ModelFile } from '../models/model-files.ts';
import { type Bout, contestsOf } from './contest.ts';
import { judge } from './gate.ts';
import type { Lesson } from './lessons.ts';
import type { Material } from './material.ts';
import { allIn, heldOutIn } from './plan.ts';
import { type Drawn, scoreOf } from './scores.ts';

/** Sets a candidate against the current model, on patients that neither was trained on. */
export class Examiner {
  readonly #project: Project;
  readonly #engine: EngineProcess;
  readonly #material: Material;
  readonly #current: ModelFile;
  /** Patients that the base model learned from before it came to this project. */
  readonly #seenByBase: Set<string>;
  readonly #drawn = { current: new Map<string, Drawn>(), candidate: new Map<string, Drawn>() };

  constructor(
    project: Project,
    engine: EngineProcess,
    material: Material,
    current: ModelFile,
    base: ModelFile,
  ) {
    this.#project = project;
    this.#engine = engine;
    this.#material = material;
    this.#current = current;
    const known = new Set(decodeModel(base.bytes).history.flatMap(({ images }) => images));
    const seen = allIn(material.plan).filter(({ imageId }) => known.has(material.digests.get(imageId)!));
    this.#seenByBase = new Set(seen.map(({ patient }) => patient));
  }

  unseen(lessons: Lesson[]): Lesson[] {
    return lessons.filter(({ patient }) => !this.#seenByBase.has(patient));
  }

  /** Where the current model has learned from a patient, what its fold drew before it had stands for it. */
  async examineCurrent(): Promise<void> {
    const { id, bytes } = this.#current;
    const { plan } = this.#material;
    const { models } = this.#project;
    const learned = models.patientsOf(id);
    const { fresh = [], familiar = [] } = Object.groupBy(
      this.unseen([...heldOutIn(plan), ...plan.test]),
      ({ patient }) => (learned.has(patient) ? 'familiar' : 'fresh'),
    );
    for await (const { imageId } of paced(familiar)) {
      const kept = models.heldOutCase(id, imageId);
      if (kept) this.#drawn.current.set(imageId, kept.candidate);
    }
    await this.#draw('current', bytes, fresh);
  }

  examineCandidate(file: Uint8Array, lessons: Lesson[]): Promise<void> {
    return this.#draw('candidate', file, this.unseen(lessons));
  }

  async conclude(): Promise<{ comparison: Comparison; cases: HeldOutCase[] }> {
    const { plan, exams } = this.#material;
    const inMm = [...exams.values()].every(({ facts }) => facts.spacing);
    const bouts = { heldOut: [] as Bout[], test: [] as Bout[] };
    const cases: HeldOutCase[] = [];
    for await (const { imageId, patient, split, asProposed } of paced([...heldOutIn(plan), ...plan.test])) {
      const [current, candidate] = [this.#drawn.current.get(imageId), this.#drawn.candidate.get(imageId)];
      if (!candidate) continue;
      if (!current) {
        cases.push({ imageId, current: null, candidate, setback: 0 });
        continue;
      }
      const { facts, label } = exams.get(imageId)!;
      const scores = { current: scoreOf(current, label, facts), candidate: scoreOf(candidate, label, facts) };
      const bout = { patient, asProposed, scale: inMm ? facts.spacing!.x : 1, ...scores };
      bouts[split === 'test' ? 'test' : 'heldOut'].push(bout);
      const setback = (scores.candidate.error - scores.current.error) / facts.width;
      if (split !== 'test') cases.push({ imageId, current, candidate, setback });
    }
    const heldOut = contestsOf(bouts.heldOut);
    const comparison: Comparison = {
      againstId: this.#current.id,
      method: plan.method,
      unit: inMm ? 'mm' : 'px',
      heldOut,
      test: contestsOf(bouts.test),
      alreadySeen: exams.size - bouts.heldOut.length - bouts.test.length,
      verdict: judge(heldOut),
    };
    return { comparison, cases };
  }

  async #draw(side: 'current' | 'candidate', file: Uint8Array, lessons: Lesson[]): Promise<void> {
    if (lessons.length > 0) await this.#engine.call('loadModel', file);
    for (const { imageId } of lessons) {
      const { facts, preview } = this.#material.exams.get(imageId)!;
      const prediction = await this.#engine.call('predict', { preview, facts, isMlo: true });
      const { chestWall, chestWallX, y, x, bandNear, bandFar } = prediction;
      this.#drawn[side].set(imageId, { chestWall, chestWallX, y, x, bandNear, bandFar });
    }
  }
}
