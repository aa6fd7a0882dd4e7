import type { Size } from '#shared/picture.ts';
import { checkSize } from '../limits.ts';
import { cutShort, damagedPixels } from '../refusals.ts';
import type { Samples } from './raster.ts';

const GAP = String.raw`(?:\s|#[^\r\n]*[\r\n])+`;
const HEADER = new RegExp(String.raw`^P([25])${GAP}(\d+)${GAP}(\d+)${GAP}(\d+)\s`);
const MAX_HEADER_BYTES = 4096;

function readText(body: Buffer, samples: Uint16Array): void {
  let count = 0;
  for (const [digits] of body.toString('latin1').matchAll(/\d+/g)) samples[count++] = Number(digits);
  if (count < samples.length) throw cutShort();
}

/** Netpbm's grey map, binary (P5) or text (P2). */
export function decodePgm(bytes: Buffer): Samples {
  const header = HEADER.exec(bytes.toString('latin1', 0, MAX_HEADER_BYTES));
  if (!header) throw damagedPixels();
  const [kind, width, height, white] = header.slice(1).map(Number);
  checkSize({ width, height });
  if (white < 1 || white >= 2 ** 16) throw damagedPixels();

  const body = bytes.subarray(header[0].length);
  const deep = white > 255;
  if (body.length < width * height * (deep && kind === 5 ? 2 : 1)) throw cutShort();
  const samples = new Uint16Array(width * height);
  if (kind === 2) readText(body, samples);
  else for (let i = 0; i < samples.length; i++) samples[i] = deep ? body.readUInt16BE(2 * i) : body[i];
  if (samples.some((level) => level > white)) throw damagedPixels();
  return { width, height, levelCount: white + 1, channels: 1, samples };
}

/** A binary grey map, the one form in which the image library takes bare grey pixels. */
export function encodePgm({ width, height, pixels }: Size & { pixels: Uint8Array | Uint16Array }): Buffer {
  const header = Buffer.from(`P5 ${width} ${height} ${2 ** (8 * pixels.BYTES_PER_ELEMENT) - 1}\n`);
  const file = Buffer.concat([header, new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength)]);
  if (pixels instanceof Uint16Array) file.subarray(header.length).swap16();
  return file;
}
