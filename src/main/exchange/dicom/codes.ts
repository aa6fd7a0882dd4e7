import type { DataSet } from './part10.ts';

export type Code = DataSet & { CodeValue: string; CodingSchemeDesignator: string; CodeMeaning: string };

function scheme(designator: string): (value: string, meaning: string) => Code {
  return (value, meaning) => ({ CodeValue: value, CodingSchemeDesignator: designator, CodeMeaning: meaning });
}

export const dcm = scheme('DCM');
export const sct = scheme('SCT');
export const ucum = scheme('UCUM');
export const language = scheme('RFC5646');

/** For measures that no standard scheme has a code for. */
export const PRIVATE_SCHEME = '99PECLINE';
export const own = scheme(PRIVATE_SCHEME);

export const PECTORALIS_MAJOR: Code = sct('60005003', 'Pectoralis major muscle');
