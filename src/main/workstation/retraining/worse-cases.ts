import { compareOutlines } from '#shared/boundary/agreement.ts';
import type { WorseCase } from '#shared/contract/models.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Handler } from '../handler.ts';
import { lessonOf } from './lessons.ts';

const MOST_SHOWN = 12;

/** Measured against today's label. An image that awaits a read has no final one, so no blind read is given away. */
export const worseCases: Handler<'worseCases'> = ({ project }, { modelId }) =>
  project.models.setbacksOf(modelId, MOST_SHOWN).flatMap(({ imageId, current, candidate }): WorseCase[] => {
    const labels = project.labels.of(imageId);
    const lesson = lessonOf(labels);
    if (!lesson || !current) return [];
    const { name, facts } = labels.image;
    const label = labels.final!.outline;
    const spacing = project.models.get(modelId).comparison!.unit === 'mm' ? facts.spacing : null;
    const measured = (outline: Outline): WorseCase['current'] => ({
      outline,
      error: compareOutlines(outline, label, { size: facts, spacing }).error,
    });
    const size = { width: facts.width, height: facts.height };
    const { asProposed } = lesson;
    const worse = {
      imageId,
      name,
      size,
      asProposed,
      label,
      current: measured(current),
      candidate: measured(candidate),
    };
    return worse.candidate.error > worse.current.error ? [worse] : [];
  });
