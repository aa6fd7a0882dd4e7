import { createHash, hash, subtle } from 'node:crypto';
import { chunksOf } from './chunks.ts';

export function digestOfText(text: string): string {
  return hash('sha256', text);
}

/** Hashes off the main thread. */
export async function digestOfBytes(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)).toString('hex');
}

export async function digestOfFile(path: string): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of chunksOf(path)) digest.update(chunk);
  return digest.digest('hex');
}
