import type { Breast } from './breast.ts';
import { classifyView } from './view.ts';
import type { ImageFacts, ImageMark } from '../contract/image.ts';
import type { Preview } from '../picture.ts';

export interface ViewVerdict {
  isMlo: boolean;
  inferred: boolean;
  unsure: boolean;
}

/** These show part of a breast or none, whatever view they name. */
const NEVER_MLO: ImageMark[] = ['spot', 'magnified', 'not-mammogram'];
const SURE = 0.9;

/** A reader's word outranks the tags, and the tags outrank the pixels. */
export function judgeView(
  preview: Preview,
  breast: Breast,
  facts: ImageFacts,
  readerSaysMlo?: boolean,
): ViewVerdict {
  const known = (isMlo: boolean): ViewVerdict => ({ isMlo, inferred: false, unsure: false });
  if (readerSaysMlo !== undefined) return known(readerSaysMlo);
  if (facts.marks.some((mark) => NEVER_MLO.includes(mark))) return known(false);
  if (facts.view) return known(facts.view === 'MLO');

  const { mloProbability, isMammogram } = classifyView(preview, breast);
  const isMlo = isMammogram && mloProbability >= 0.5;
  return {
    isMlo,
    inferred: true,
    unsure: isMammogram && Math.max(mloProbability, 1 - mloProbability) < SURE,
  };
}
