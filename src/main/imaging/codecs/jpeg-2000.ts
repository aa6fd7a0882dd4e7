import type { Size } from '#shared/picture.ts';
import { damagedPixels } from '../refusals.ts';
import type { Frame } from './frame.ts';
import type { OpenJpeg } from '@cornerstonejs/codec-openjpeg/decodewasmjs';

/** SOC and SIZ, which start a codestream, bare or inside a JP2 wrapper. */
const CODESTREAM_START = Buffer.from('ff4fff51', 'hex');
const COD_MARKER = 0xff52;

let codec: Promise<OpenJpeg> | undefined;
let complaints: string[] = [];

async function createCodec(): Promise<OpenJpeg> {
  const { default: create } = await import('@cornerstonejs/codec-openjpeg/decodewasmjs');
  const listen = (line: string): void => {
    if (line.startsWith('[ERROR]')) complaints.push(line);
  };
  return create({ print: listen, printErr: listen });
}

export function loadJpeg2000(): Promise<OpenJpeg> {
  return (codec ??= createCodec());
}

/** ISO 15444-1 A.5.1 and A.6.1. The codec tells these only after it has allocated and decoded. */
function readMainHeader(stream: Buffer): Size & { components: number; decompositions: number } {
  let cod = 2;
  while (stream.readUInt16BE(cod) !== COD_MARKER) cod += 2 + stream.readUInt16BE(cod + 2);
  return {
    width: stream.readUInt32BE(8) - stream.readUInt32BE(16),
    height: stream.readUInt32BE(12) - stream.readUInt32BE(20),
    components: stream.readUInt16BE(40),
    decompositions: stream[cod + 9],
  };
}

/** JPEG 2000 and HTJ2K, halved until within `maxSize` or as often as the stream allows. */
export async function decodeJpeg2000(encoded: Buffer, size: Size, maxSize: number): Promise<Frame> {
  const stream = encoded.subarray(encoded.indexOf(CODESTREAM_START));
  const { width, height, components, decompositions } = readMainHeader(stream);
  if (width !== size.width || height !== size.height || components !== 1) throw damagedPixels();
  const wanted = Math.ceil(Math.log2(Math.max(width, height) / maxSize));
  const halvings = Math.min(Math.max(wanted, 0), decompositions);

  const decoder = new (await loadJpeg2000()).J2KDecoder();
  try {
    complaints = [];
    decoder.getEncodedBuffer(stream.length).set(stream);
    decoder.decodeSubResolution(halvings, 0);
    // A broken stream gives zeros and a log line, not an exception.
    if (complaints.length > 0) throw damagedPixels(complaints);
    const bytes = new Uint8Array(decoder.getDecodedBuffer());
    return { width: Math.ceil(width / 2 ** halvings), height: Math.ceil(height / 2 ** halvings), bytes };
  } catch (error) {
    codec = undefined; // Its heap may be in any state.
    throw error;
  } finally {
    decoder.delete();
  }
}
