import { createRequire } from 'node:module';
import type Codecs from 'dcmjs-codecs';
import { requireWith } from '#platform/require-with.ts';
import type { PixelLayout } from '../dicom/pixel-layout.ts';
import { damagedPixels } from '../refusals.ts';
import type { Frame } from './frame.ts';

export type NativeCodec = 'decodeRle' | 'decodeJpeg' | 'decodeJpegLs';

/** libjpeg only warns of damage, and paints over it. A few spare bytes are an encoder's padding. */
const DAMAGE = /Corrupt JPEG data: (?!\d\d? extraneous)|Premature end/;

let codecs: typeof Codecs | undefined;
let ready: Promise<void> | undefined;

/** Only the package's transcoder calls dcmjs, which takes as long to load as three mammograms take to decode. */
function loadCodecs(): typeof Codecs {
  return requireWith(createRequire(import.meta.url).resolve('dcmjs-codecs'), { dcmjs: { data: {} } });
}

/** ITU T.81 B.2.2 and T.87 C.2.2. The codecs allocate by the stream's own size, so it is checked first. */
function checkJpegFrameHeader(stream: Buffer, { width, height }: PixelLayout): void {
  const startsFrame = (marker: number): boolean =>
    (marker >= 0xffc0 && marker <= 0xffc3) || marker === 0xfff7;
  let at = 2;
  while (!startsFrame(stream.readUInt16BE(at)))
    at += stream[at + 1] === 0xff ? 1 : 2 + stream.readUInt16BE(at + 2);
  const matches = stream.readUInt16BE(at + 5) === height && stream.readUInt16BE(at + 7) === width;
  if (!matches || stream[at + 9] !== 1) throw damagedPixels();
}

export async function decodeWith(codec: NativeCodec, encoded: Buffer, layout: PixelLayout): Promise<Frame> {
  if (codec !== 'decodeRle') checkJpegFrameHeader(encoded, layout);
  const { Context, NativeCodecs, log } = (codecs ??= loadCodecs());
  await (ready ??= NativeCodecs.initializeAsync({ logCodecsInfo: true }));
  const complaints: string[] = [];
  log.info = log.error = (line: string) => {
    if (DAMAGE.test(line)) complaints.push(line);
  };

  const { width, height, bitsAllocated, bitsStored } = layout;
  try {
    const context = new Context({
      width,
      height,
      bitsAllocated,
      bitsStored,
      samplesPerPixel: 1,
      pixelRepresentation: 0,
      photometricInterpretation: 'MONOCHROME2',
      encodedBuffer: encoded,
    });
    const bytes = NativeCodecs[codec](context).getDecodedBuffer();
    if (!bytes || complaints.length > 0) throw damagedPixels(complaints);
    return { width, height, bytes };
  } catch (error) {
    ready = undefined; // Its heap may be in any state.
    throw error;
  }
}
