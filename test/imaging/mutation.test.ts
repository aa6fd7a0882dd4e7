import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Transformer } from '@napi-rs/image';
import seedrandom from 'seedrandom';
import { afterAll, expect, it } from 'vitest';
import { Decoder } from '#imaging/decoder.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { isUserError } from '#shared/user-error.ts';
import { dcmtk, dicomOf, encapsulated, waveletStream } from '#test/support/dicom.ts';
import { scratch } from '#test/support/scratch.ts';
import { smallPng, tiffOf, waves, WIDTH, zipOf } from './pictures.ts';

/** For each kind of file; raise it for a longer search. */
const MUTANTS = Number(process.env.PECLINE_MUTANTS ?? 100);
const MAX_CPU_SECONDS = 5;
const MAX_MEGABYTES = 1024;

const decoder = new Decoder({ threads: 1 });
afterAll(() => decoder.close());

const values = Uint16Array.from(waves(4096));
const header = {
  Columns: WIDTH,
  PatientName: 'A^B',
  PixelSpacing: [0.1, 0.1],
  PixelPaddingValue: 0,
  WindowCenter: 2000,
  WindowWidth: 3000,
  ViewCodeSequence: [{ CodeValue: 'R-10226' }],
  VOILUTSequence: [{ LUTDescriptor: [2, 2000, 8], LUTData: [Uint16Array.of(0, 255).buffer] }],
};
const plain = dicomOf(values, header);
const png = await smallPng();
const wavelet = async (codec: Parameters<typeof waveletStream>[2]) =>
  encapsulated(values, header, '1.2.840.10008.1.2.4.90', await waveletStream(values, WIDTH, codec));
const recoded = [
  'dcmconv +ti',
  'dcmconv +tb',
  'dcmconv +td',
  'dcmcrle',
  'dcmcjpeg +e1',
  'dcmcjpeg +ee',
  'dcmcjpls',
];

const originals: Record<string, Buffer> = {
  DICOM: plain,
  ...Object.fromEntries(recoded.map((command) => [command, dcmtk(command, plain)])),
  'JPEG 2000': await wavelet('encodeJpeg2000'),
  HTJ2K: await wavelet('encodeHtJpeg2000'),
  PNG: png,
  JPEG: new Transformer(png).jpegSync(),
  TIFF: tiffOf([...values]),
  PGM: Buffer.concat([Buffer.from('P5 20 20 255\n'), png.subarray(0, 400)]),
  zip: await zipOf({ a: plain, 'manifest.csv': 'file,patient\na,1' }),
};

/** Favours the two ends, where the headers and directories are. */
function mutated(original: Buffer, random: () => number) {
  const below = (limit: number) => Math.floor(random() * Math.min(limit, original.length));
  let bytes = Buffer.from(original);
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = [below(1100), below(1100), below(Infinity), original.length - 1 - below(150)][below(4)];
    const kind = below(8);
    if (kind < 4) bytes[at] = below(256);
    else if (kind < 6) bytes.subarray(at, at + 1 + below(4)).fill(kind === 4 ? 0 : 255);
    else
      bytes = Buffer.concat([
        bytes.subarray(0, at),
        bytes.subarray(kind === 6 ? at + 1 + below(40) : Infinity),
      ]);
  }
  return bytes;
}

it.each(Object.keys(originals))(
  'a damaged file (%s) is read or refused, in bounded time and memory',
  async (kind) => {
    const path = join(scratch(), 'file');
    const random = seedrandom(kind);
    let refused = 0;
    for (let i = 0; i < MUTANTS; i++) {
      writeFileSync(path, mutated(originals[kind], random));
      const before = process.cpuUsage();
      const { sources, failures } = await findSources([path]);
      const outcomes = await Promise.allSettled(sources.map((source) => decoder.preview(source)));
      const errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? outcome.reason : []));
      refused += failures.length + errors.length;
      expect(
        errors.filter((error) => !isUserError(error)),
        `mutant ${i}`,
      ).toEqual([]);
      expect(process.cpuUsage(before).user / 1e6, `mutant ${i}`).toBeLessThan(MAX_CPU_SECONDS);
      expect(process.resourceUsage().maxRSS / 1024, `mutant ${i}`).toBeLessThan(MAX_MEGABYTES);
    }
    expect(refused).toBeGreaterThan(MUTANTS / 10);
  },
);
