import { createHash } from 'node:crypto';
import { createReadStream, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { isUserError, UserError } from '#shared/user-error.ts';
import { CHUNK_BYTES, chunksOf } from './chunks.ts';
import {
  type Content,
  flushFolder,
  PRIVATE_FILE,
  PRIVATE_FOLDER,
  writeAtomically,
  writeFlushed,
} from './durable.ts';
import { paced, type Progress } from './pace.ts';

// A backup or a bundle is a plain tar file: HEADER, the members, then CHECKSUMS with each member's SHA-256.
// Nothing is compressed, so it cannot unpack to more than its own size.

const [HEADER, CHECKSUMS] = ['pecline.json', 'checksums.json'];
const VERSION = 1;
const SMALL_AT_ONCE = 32;
const headerSchema = z.object({ kind: z.string(), version: z.int() });

export type ArchiveKind = 'backup' | 'bundle';
export type Member = { name: string } & ({ file: string } | { text: string });
/** Each member's SHA-256, by its name. */
export type Checksums = Map<string, string>;

export function damagedArchive(kind: ArchiveKind, why: string): UserError {
  return new UserError(`This ${kind} is damaged, and nothing was taken from it: ${why}.`);
}

async function* hashing(
  content: Content,
  name: string,
  checksums: Checksums,
): AsyncGenerator<string | Uint8Array> {
  const digest = createHash('sha256');
  for await (const chunk of content) {
    digest.update(chunk);
    yield chunk;
  }
  checksums.set(name, digest.digest('hex'));
}

/** `check` may throw, and then no file appears. */
export async function writeArchive(
  path: string,
  kind: ArchiveKind,
  members: AsyncIterable<Member>,
  check: (checksums: Checksums) => void,
): Promise<void> {
  const tar = (await import('tar-stream')).pack();
  const checksums: Checksums = new Map();
  const add = async (member: Member): Promise<void> => {
    const [size, content]: [number, Content] =
      'text' in member
        ? [Buffer.byteLength(member.text), [Buffer.from(member.text)]]
        : [statSync(member.file).size, chunksOf(member.file)];
    const [header, hashed] = [
      { name: member.name, size, mode: PRIVATE_FILE },
      hashing(content, member.name, checksums),
    ];
    await pipeline(hashed, tar.entry(header));
  };
  const addAll = async (): Promise<void> => {
    await add({ name: HEADER, text: JSON.stringify({ kind, version: VERSION }) });
    for await (const member of members) await add(member);
    check(checksums);
    await add({ name: CHECKSUMS, text: JSON.stringify(Object.fromEntries(checksums)) });
    tar.finalize();
  };
  addAll().catch((error: Error) => tar.destroy(error));
  await writeAtomically(path, tar as Content);
}

function checkHeader(header: unknown, kind: ArchiveKind): void {
  const found = headerSchema.parse(header);
  if (found.kind !== kind) throw new UserError(`This file is a Pecline ${found.kind}, not a ${kind}.`);
  if (found.version > VERSION)
    throw new UserError(`This ${kind} was made by a newer Pecline. Update Pecline to open it.`);
}

const staysInside = (name: string): boolean => name.split('/').every((part) => !/^\.{0,2}$|[\\:]/.test(part));

/** Unpacks into an empty folder, which the caller discards if this throws. */
export async function unpackArchive(
  path: string,
  kind: ArchiveKind,
  folder: string,
  progress: Progress,
): Promise<Checksums> {
  const tar = (await import('tar-stream')).extract();
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile())
    throw new UserError(found ? `A ${kind} is one file, and this is not.` : 'There is no such file.');
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  pipeline(file, tar).catch(() => {});
  const checksums: Checksums = new Map();
  const folders = new Set<string>();
  // Flushes that are made together share one wait for the disk.
  const small: [string, Content][] = [];
  const writeSmall = async (): Promise<void> => {
    const writes = small.splice(0).map(([target, content]) => writeFlushed(target, content));
    await Promise.allSettled(writes);
    await Promise.all(writes);
  };
  let promised: Record<string, string> | undefined;
  try {
    for await (const entry of tar) {
      const { name, type } = entry.header;
      const content = entry as AsyncIterable<Uint8Array>;
      if (checksums.size === 0) {
        if (name !== HEADER) break;
        checkHeader(await json(hashing(content, name, checksums)), kind);
      } else if (name === CHECKSUMS) {
        promised = z.record(z.string(), z.string()).parse(await json(content));
      } else {
        if (type !== 'file' || !staysInside(name))
          throw damagedArchive(kind, 'it holds a link, or a path outside its folder');
        if (checksums.has(name)) throw damagedArchive(kind, 'it holds a file twice');
        const target = join(folder, name);
        if (!folders.has(dirname(target)))
          mkdirSync(dirname(target), { recursive: true, mode: PRIVATE_FOLDER });
        folders.add(dirname(target));
        const hashed = hashing(content, name, checksums);
        if (entry.header.size! > CHUNK_BYTES) await writeFlushed(target, hashed);
        else if (small.push([target, await Array.fromAsync(hashed)]) === SMALL_AT_ONCE) await writeSmall();
      }
      progress(Math.floor(file.bytesRead / CHUNK_BYTES), Math.floor(found.size / CHUNK_BYTES));
    }
  } catch (error) {
    // A malformed archive is reported below; a failure of the disk is not the archive's fault.
    if (isUserError(error) || (error instanceof Error && 'syscall' in error)) throw error;
    promised = undefined;
  } finally {
    file.destroy();
  }
  if (checksums.size === 0) throw new UserError(`This file is not a Pecline ${kind}.`);
  if (!promised) throw damagedArchive(kind, 'it is cut short or corrupt');
  const names = new Set([...checksums.keys(), ...Object.keys(promised)]);
  if ([...names].some((name) => checksums.get(name) !== promised[name]))
    throw damagedArchive(kind, 'a file fails its checksum');
  await writeSmall();
  for await (const each of paced(folders)) flushFolder(each);
  checksums.delete(HEADER);
  return checksums;
}
