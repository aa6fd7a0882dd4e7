import type { DataSet } from 'dicom-parser';
import type { ImageMark } from '#shared/contract/image.ts';
import { viewNamed } from '../view-names.ts';
import { codeOf, itemsOf, TAG } from './tags.ts';

/** PS3.16 CID 4014, in SCT, then in SRT and SNM3. */
const VIEW_CODES: Record<string, string[]> = {
  MLO: ['399368009', 'R-10226'],
  CC: ['399162004', 'R-10242'],
  ML: ['399260004', 'R-10224'],
  LM: ['399352003', 'R-10228'],
  LMO: ['399099002', 'R-10230'],
  FB: ['399196006', 'R-10244'],
  SIO: ['399188001', 'R-102D0'],
  ISO: ['441555000', 'R-40AAA'],
  XCCL: ['399192008', 'R-1024A', 'Y-X1770'],
  XCCM: ['399101009', 'R-1024B', 'Y-X1771'],
  SPECIMEN: ['127457009', 'G-8310'],
};

/** PS3.16 CID 4015. */
const MODIFIER_CODES: [ImageMark, string[]][] = [
  ['magnified', ['399163009', 'R-102D6']],
  ['spot', ['399055006', 'R-102D7']],
  ['implant-displaced', ['399209000', 'R-102D5']],
];

/** The View Code Sequence outranks View Position. */
export function viewOf(dataSet: DataSet): string | null {
  const [item] = itemsOf(dataSet, TAG.viewCodeSequence);
  const code = item ? codeOf(item, TAG.codeValue) : '';
  const coded = Object.keys(VIEW_CODES).find((view) => VIEW_CODES[view].includes(code));
  return (
    coded ??
    viewNamed(codeOf(dataSet, TAG.viewPosition)) ??
    (item ? viewNamed(codeOf(item, TAG.codeMeaning)) : null)
  );
}

export function viewModifiersOf(dataSet: DataSet): ImageMark[] {
  const codes = [dataSet, ...itemsOf(dataSet, TAG.viewCodeSequence)]
    .flatMap((holder) => itemsOf(holder, TAG.viewModifierCodeSequence))
    .map((modifier) => codeOf(modifier, TAG.codeValue));
  return MODIFIER_CODES.filter(([, known]) => known.some((code) => codes.includes(code))).map(
    ([mark]) => mark,
  );
}
