const SPELLED_OUT = new Map([
  ['MEDIOLATERALOBLIQUE', 'MLO'],
  ['CRANIOCAUDAL', 'CC'],
  ['MEDIOLATERAL', 'ML'],
  ['LATEROMEDIAL', 'LM'],
]);

/** An abbreviation, with the side before it and "implant displaced" after it as technologists write them. */
const ABBREVIATED = /^(?:LEFT|RIGHT|L|R)??(MLO|LMO|XCCL|XCCM|XCC|CC|ML|LM|FB|SIO|ISO|AT|CV|SPECIMEN)(?:ID)?$/;

/** The mammographic view that a header's or a manifest's text names. Other text leaves the view unknown. */
export function viewNamed(text: string): string | null {
  const letters = text.toUpperCase().replaceAll(/[^A-Z]/g, '');
  return SPELLED_OUT.get(letters) ?? ABBREVIATED.exec(letters)?.[1] ?? null;
}

export function sideNamed(text: string): 'L' | 'R' | null {
  if (/^l(eft)?$/i.test(text)) return 'L';
  return /^r(ight)?$/i.test(text) ? 'R' : null;
}
