import type { Readable, Writable } from 'node:stream';
import { DecoderStream, Encoder } from 'cbor-x';

export interface Request {
  id: number;
  name: string;
  args: unknown;
}

/** Any number of `progress` replies, then one of the others. */
export type Reply =
  | { id: number; kind: 'progress'; value: unknown }
  | { id: number; kind: 'result'; value: unknown }
  | { id: number; kind: 'error'; name: string; message: string; stack?: string };

// CBOR rather than Node's own channel, whose format is not kept between the V8 of Electron and that of the engine's Node.
const options = { useRecords: false, copyBuffers: true };
const encoder = new Encoder(options);

export function send(stream: Writable, message: Request | Reply): void {
  stream.write(encoder.encode(message));
}

export function messagesOn(stream: Readable): Readable {
  return stream.pipe(new DecoderStream(options));
}
