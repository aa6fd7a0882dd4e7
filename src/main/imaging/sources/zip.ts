import type { FileHandle } from 'node:fs/promises';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { messageOf, UserError } from '#shared/user-error.ts';
import { checkFileSize, MAX_FILE_BYTES, MAX_ZIP_ENTRIES, MAX_ZIP_EXPANSION } from '../limits.ts';
import { refusingAs } from '../refusals.ts';

const [STORED, DEFLATED] = [0, 8];
/** Enough of a deflate stream for its first code table and the start of the file. */
const HEAD_COMPRESSED_BYTES = 2048;

/** Where an entry lies in its archive, so that reading it does not list the archive again. */
export interface ZipEntry {
  name: string;
  start: number;
  compressedSize: number;
  size: number;
  method: number;
  crc32: number;
}

const damagedZip = (cause: unknown): UserError =>
  new UserError(`The zip archive is truncated or corrupt: ${messageOf(cause)}`, { cause });

export function listZip(path: string): Promise<ZipEntry[]> {
  return refusingAs(damagedZip, async () => {
    const { openPromise } = await import('yauzl');
    const zip = await openPromise(path);
    const entries: ZipEntry[] = [];
    let expanded = 0;
    for await (const entry of zip.eachEntry()) {
      if (zip.entryCount > MAX_ZIP_ENTRIES) {
        throw new UserError(`The zip archive has more than the limit of ${MAX_ZIP_ENTRIES} entries.`);
      }
      if (entry.isEncrypted()) throw new UserError('The zip archive has a password; unpack it first.');
      const {
        fileName: name,
        compressedSize,
        uncompressedSize: size,
        compressionMethod: method,
        crc32,
      } = entry;
      if (name.endsWith('/')) continue;
      if (method !== STORED && method !== DEFLATED) {
        throw new UserError(
          'The zip archive is compressed with a method other than Deflate; unpack it first.',
        );
      }
      expanded += size;
      if (expanded > Math.max(MAX_FILE_BYTES, MAX_ZIP_EXPANSION * zip.fileSize)) {
        throw new UserError(
          `The zip archive expands to more than the limit of ${MAX_ZIP_EXPANSION} times its size.`,
        );
      }
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      entries.push({ name, start, compressedSize, size, method, crc32 });
    }
    return entries;
  });
}

/** All of an entry, checked against its CRC, or only its first `length` bytes. */
export function readZipEntry(file: FileHandle, entry: ZipEntry, length?: number): Promise<Buffer> {
  return refusingAs(damagedZip, async () => {
    if (!length) checkFileSize(Math.max(entry.size, entry.compressedSize));
    const packed = Buffer.alloc(Math.min(entry.compressedSize, length ? HEAD_COMPRESSED_BYTES : Infinity));
    await file.read(packed, 0, packed.length, entry.start);
    const options = {
      maxOutputLength: entry.size + 1,
      chunkSize: length ?? 2 ** 20,
      finishFlush: zlib.constants.Z_SYNC_FLUSH,
    };
    const bytes = entry.method === DEFLATED ? await promisify(zlib.inflateRaw)(packed, options) : packed;
    if (length) return bytes.subarray(0, length);
    if (zlib.crc32(bytes) !== entry.crc32) throw damagedZip('an entry fails its checksum');
    return bytes;
  });
}
