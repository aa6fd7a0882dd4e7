import sharp from 'sharp';
import { UserError } from '#shared/user-error.ts';
import { checkSize } from '../limits.ts';
import { inColour } from '../refusals.ts';
import type { Raster } from './raster.ts';

// Each file is read once, and the decode pool already has a thread for each core.
sharp.cache(false);
sharp.concurrency(1);

/** Samples as stored: no colour profile, no EXIF rotation. */
export interface Samples extends Omit<Raster, 'levels'> {
  channels: number;
  samples: Uint8Array | Uint16Array;
}

export async function decodeSamples(bytes: Buffer): Promise<Samples> {
  const file = sharp(bytes, { ignoreIcc: true, limitInputPixels: false });
  const { width, height, depth, space, pages = 1, channels: stored } = await file.metadata();
  checkSize({ width, height });
  if (pages > 1) throw new UserError(`This file has ${pages} pages; only single images can be read.`);
  if (space === 'cmyk') throw inColour();
  if (depth !== 'uchar' && depth !== 'ushort') {
    throw new UserError('Only images of unsigned 8- or 16-bit values can be read; save it as one.');
  }
  const deep = depth === 'ushort';
  const spaces = stored > 2 ? (['srgb', 'rgb16'] as const) : (['b-w', 'grey16'] as const);
  const kept = spaces[Number(deep)];
  const { data, info } = await file
    .pipelineColourspace(kept)
    .toColourspace(kept)
    .raw({ depth })
    .toBuffer({ resolveWithObject: true });
  const samples = deep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
  return { width, height, levelCount: deep ? 2 ** 16 : 256, channels: info.channels, samples };
}
