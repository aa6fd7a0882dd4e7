import type { Readable, Writable } from 'node:stream';
import { Encoder } from 'cbor-x';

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
const cbor = new Encoder({ useRecords: false, copyBuffers: true });
/** Each message follows its length, so that a picture is decoded once and not again with each chunk that arrives. */
const LENGTH_BYTES = 4;

export function send(stream: Writable, message: Request | Reply): void {
  const [length, body] = [Buffer.alloc(LENGTH_BYTES), cbor.encode(message)];
  length.writeUInt32BE(body.length);
  stream.write(length);
  stream.write(body);
}

export function onMessages<Message>(stream: Readable, receive: (message: Message) => void): void {
  let length: number | undefined;
  stream.on('readable', () => {
    for (;;) {
      const bytes: Buffer | null = stream.read(length ?? LENGTH_BYTES);
      // A process that dies may leave half a message.
      if (bytes?.length !== (length ?? LENGTH_BYTES)) return;
      if (length !== undefined) receive(cbor.decode(bytes));
      length = length === undefined ? bytes.readUInt32BE() : undefined;
    }
  });
}
