import type { ImageRecord } from '#shared/contract/case.ts';

/** Without case, accents or DICOM's name separators, so that "muller anna" finds MÜLLER^ANNA. */
export function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/[\^=,]/g, ' ')
    .toLowerCase();
}

/** Puts 2 before 10. */
function inNaturalOrder(parts: (string | null)[]): string {
  return folded(parts.join('\t')).replaceAll(/0*(\d+)/g, (_, digits: string) =>
    [String(digits.length).padStart(2, '0'), digits].join(''),
  );
}

export function searchKeysOf({
  name,
  facts,
}: ImageRecord): Record<'nameOrder' | 'patientOrder' | 'words', string> {
  const { patientName, patientId, studyDate, laterality, view } = facts;
  const dateAsShown = studyDate?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const sideAndView = `${laterality ?? ''}${view ?? ''}`;
  return {
    nameOrder: inNaturalOrder([name]),
    patientOrder: inNaturalOrder([
      patientName ?? patientId ?? '\u{10FFFF}',
      patientId,
      studyDate,
      sideAndView,
    ]),
    words: folded([name, patientName, patientId, studyDate, dateAsShown, sideAndView].join(' ')),
  };
}
