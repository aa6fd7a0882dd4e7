import dimse from 'dcmjs-dimse';
import { IMPLEMENTATION_CLASS_UID, IMPLEMENTATION_VERSION } from '../dicom/uids.ts';

// By default the library prints every message, with the UIDs in it.
dimse.log.disableAll();
dimse.Implementation.setImplementationClassUid(IMPLEMENTATION_CLASS_UID);
dimse.Implementation.setImplementationVersion(IMPLEMENTATION_VERSION);

export { dimse };

/** A PEM certificate and key of our own, and the only authority that is trusted. */
export interface Credentials {
  cert: Buffer;
  key: Buffer;
  ca: Buffer;
}

/** Both ends prove who they are, on TLS 1.2 or later. */
export function mutualTls(
  credentials: Credentials,
): Credentials & { requestCert: true; rejectUnauthorized: true; minVersion: 'TLSv1.2' } {
  return { ...credentials, requestCert: true, rejectUnauthorized: true, minVersion: 'TLSv1.2' };
}

/** Warnings, such as a coerced element, are successes too (PS3.7 Annex C). */
export function isDone(status: number): boolean {
  return status === 0 || status >> 12 === 0xb;
}

export function hex(status: number): string {
  return `0x${status.toString(16).toUpperCase().padStart(4, '0')}`;
}
