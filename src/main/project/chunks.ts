import { fstatSync } from 'node:fs';
import { open } from 'node:fs/promises';

export const CHUNK_BYTES = 2 ** 20;

/** A file's bytes. A read stream would allocate two whole chunks for each small mask, and spend its time collecting them. */
export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  try {
    for (let left = fstatSync(file.fd).size; left > 0;) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(left, CHUNK_BYTES)));
      if (bytesRead === 0) return;
      left -= bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}
