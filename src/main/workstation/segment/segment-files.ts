import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Decoder } from '#imaging/decoder.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { describeSource, type Source } from '#imaging/sources/source.ts';
import type { Finding } from '#shared/contract/outline.ts';
import { range } from '#shared/statistics.ts';
import { messageOf } from '#shared/user-error.ts';
import type { Predictor } from '../predictor.ts';
import { resultStems } from './result-stems.ts';
import { writeResult } from './write-result.ts';

/** Enough to keep the threads decoding while the engine loads, and a bound on memory however many files there are. */
const IMAGES_IN_FLIGHT = 48;

export interface SegmentJob {
  paths: string[];
  out: string;
  alternatives: number;
  onProgress(done: number, total: number): void;
  onFailure(path: string, cause: string): void;
}

export type SegmentCounts = Record<Finding | 'needsReview', number>;

/** A file that fails is named and the rest go on; an engine that cannot start fails the job. */
export async function segmentFiles(predictor: Predictor, job: SegmentJob): Promise<SegmentCounts> {
  const { paths, out, alternatives } = job;
  const counts: SegmentCounts = { segmented: 0, 'no-muscle': 0, 'not-mlo': 0, needsReview: 0 };
  const decoder = new Decoder();
  const inFlight = pLimit(IMAGES_IN_FLIGHT);

  async function segment(source: Source, stem: string): Promise<void> {
    try {
      const { facts, survey } = await decoder.survey(source);
      const prediction = await predictor.call('predictSurveyed', { survey, alternatives });
      // With no outline there are still as many alternatives as were asked for, each as empty as `x`.
      if (prediction.status === 'not-mlo') prediction.alternatives = range(0, alternatives).map(() => []);
      const result = { source: describeSource(source), facts, model: await predictor.modelId(), prediction };
      await writeResult(join(out, stem), result, decoder);
      counts[prediction.status]++;
      counts.needsReview += Number(prediction.needsReview);
    } catch (error) {
      await predictor.report(); // Throws if the engine, not this file, is at fault.
      job.onFailure(describeSource(source), messageOf(error));
    }
  }

  try {
    const { sources, failures } = await findSources(paths);
    for (const { path, cause } of failures) job.onFailure(path, cause);
    await mkdir(out, { recursive: true });
    const stems = resultStems(sources.map(({ name }) => name));
    let done = 0;
    job.onProgress(done, sources.length);
    await inFlight.map(sources, async (source, i) => {
      await segment(source, stems[i]);
      job.onProgress(++done, sources.length);
    });
    return counts;
  } finally {
    inFlight.clearQueue();
    await decoder.close();
  }
}
