import { depthOf } from '#shared/boundary/edits/depth.ts';
import type { Draft } from '#shared/contract/label.ts';
import type { Point } from '#shared/picture.ts';
import { sum } from '#shared/statistics.ts';
import { attempt } from '../../app/notices.ts';
import { oneAtATime } from '../../app/one-at-a-time.ts';
import { call } from '../../bridge.ts';
import { flipsOf } from '../../viewer/hanging.ts';
import { picked } from '../desk/corrections.ts';
import { currentDesk, edit, isOnDesk } from '../desk/desk.ts';

/** On the pad, in standard deviations. */
export interface Position {
  point: Point;
  /** The outline there, once it has come. */
  x: number[] | null;
}

export interface Explorer {
  /** The first answer about an image is the slow one, so it is asked for as the hand arrives. */
  warmUp: () => void;
  moveTo: (point: Point) => void;
}

/** A principal axis has no sign of its own. This one takes the line the way that the hand goes. */
async function signOfFirstAxis(imageId: string): Promise<number> {
  const { prediction, facts } = currentDesk().shown;
  const x = await call('alternativeAt', { imageId, point: [1, 0] });
  const shift = sum(
    prediction!.x.map((first, row) => (depthOf(prediction!, first) > 0 ? x[row] - first : 0)),
  );
  return shift < 0 === flipsOf({ facts, wall: prediction }).across ? 1 : -1;
}

/** Asks the engine for one outline at a time, always at the newest point, so that it never falls behind the hand. */
export function explorer(imageId: string, show: (position: Position) => void): Explorer {
  let newest: Point;
  /** The draft as the pad left it. An answer that comes after any other edit is dropped. */
  let expected: Draft;
  let sign: number | undefined;
  const orient = oneAtATime(async () => isOnDesk(imageId) && (sign ??= await signOfFirstAxis(imageId)));

  const ask = oneAtATime(async () => {
    await orient();
    if (!sign) return;
    const asked = newest;
    const x = await call('alternativeAt', { imageId, point: [sign * asked.x, asked.y] });
    if (isOnDesk(imageId) && currentDesk().draft === expected) {
      edit((draft, desk) => picked(draft, desk, x), 'pad');
      expected = currentDesk().draft;
    }
    show({ point: newest, x: asked === newest ? x : null });
  });

  return {
    // A failure is told when the pad is used.
    warmUp: () => void orient().catch(() => undefined),
    moveTo: (point) => {
      [newest, expected] = [point, currentDesk().draft];
      show({ point, x: null });
      void attempt(ask);
    },
  };
}
