import { afterAll, describe, expect, it } from 'vitest';
import { Decoder } from '#imaging/decoder.ts';
import { readDataFolder } from '#imaging/sources/data-folder.ts';
import { findBreast } from '#shared/anatomy/breast.ts';
import { classifyView } from '#shared/anatomy/view.ts';
import { maskToOutline, outlineToMask } from '#shared/boundary/mask.ts';
import { diceOf } from '#test/boundary/outlines.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { knownViews } from '../../scripts/view/public-views.ts';

describe.skipIf(!hasRealData)('on public mammograms', () => {
  const decoder = new Decoder({ threads: 1 });
  afterAll(() => decoder.close());

  it.each(['inbreast/test', 'ddsm/train'])(
    'the box holds each muscle of %s, and its outline keeps it',
    async (folder) => {
      const items = await readDataFolder(realData(folder));
      expect(items.length).toBeGreaterThan(20);
      for (const { source, masks } of items) {
        const { chestWall, box } = findBreast((await decoder.preview(source)).preview);
        const mask = await decoder.mask(masks[0].path);
        const outline = maskToOutline(mask);
        expect([chestWall, box[chestWall], box.top]).toEqual([
          outline.chestWall,
          outline.chestWallX,
          outline.y[0],
        ]);
        expect(Math.min(...outline.x)).toBeGreaterThanOrEqual(box.left);
        expect(Math.max(...outline.x)).toBeLessThanOrEqual(box.right);
        expect(outline.y.at(-1)).toBeLessThanOrEqual(box.bottom);
        expect(diceOf(outlineToMask(outline, mask), mask)).toBeGreaterThan(0.995);
      }
    },
  );

  it('every mini-MIAS film has its chest wall inside the image, on the side that its number gives', async () => {
    const wrong: string[] = [];
    for await (const { name, preview } of knownViews(realData(), 'mias')) {
      const { chestWall, box } = findBreast(preview);
      const side = Number(/\d+/.exec(name)) % 2 === 1 ? 'right' : 'left';
      if (chestWall !== side || box[chestWall] % preview.source.width === 0) wrong.push(name);
    }
    expect(wrong).toEqual([]);
  });

  it('patchy fog and the label in it are no part of a film’s breast', async () => {
    const { preview } = await decoder.preview({ path: realData('dicom-mg/wg04_MG1_J2KI.dcm'), name: 'film' });
    expect(findBreast(preview).box.right).toBeLessThan(0.7 * preview.source.width);
  });

  it('the pixels tell the view of at least 97% of images', async () => {
    const verdicts: boolean[] = [];
    for (const folder of ['inbreast/test/images', 'inbreast-cc/test/images', 'ddsm/test/images']) {
      for await (const { isMlo, preview } of knownViews(realData(), folder)) {
        verdicts.push(classifyView(preview, findBreast(preview)).mloProbability >= 0.5 === isMlo);
      }
    }
    expect(verdicts.filter(Boolean).length / verdicts.length).toBeGreaterThanOrEqual(0.97);
  });
});
