import { createHash } from 'node:crypto';
import manifest from '../../../../package.json' with { type: 'json' };

export const EXPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2.1';

export const SEGMENTATION_CLASS = '1.2.840.10008.5.1.4.1.1.66.4';
export const PRESENTATION_STATE_CLASS = '1.2.840.10008.5.1.4.1.1.11.1';
export const COMPREHENSIVE_REPORT_CLASS = '1.2.840.10008.5.1.4.1.1.88.33';

/**
 * A UID that is a function of its parts (PS3.5 B.2, on a version 8 UUID), so that a result which is exported or
 * sent twice is one object to a PACS.
 */
export function derivedUid(...parts: string[]): string {
  const uuid = createHash('sha256').update(JSON.stringify(parts)).digest().subarray(0, 16);
  uuid[6] = (uuid[6] & 0x0f) | 0x80;
  uuid[8] = (uuid[8] & 0x3f) | 0x80;
  return `2.25.${BigInt(`0x${uuid.toString('hex')}`)}`;
}

export const SOFTWARE_VERSION: string = manifest.version;
export const IMPLEMENTATION_CLASS_UID: string = derivedUid('Pecline');
export const IMPLEMENTATION_VERSION: string = `PECLINE_${SOFTWARE_VERSION}`.slice(0, 16);
