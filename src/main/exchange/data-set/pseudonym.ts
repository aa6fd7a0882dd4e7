import { createHmac } from 'node:crypto';

/** No vowels, so it spells nothing; no digits, so it is never taken for an id, a date or a number. */
const LETTERS = 'bcdfghjklmnpqrstvwxz';
/** 20^12 names: among a million patients, two share one with a chance of about 1 in 8,000. */
const LENGTH = 12;

/** The same for as long as the secret is. Without the secret it cannot be worked out from a known id. */
export function pseudonymOf(secret: string, key: string): string {
  const digest = createHmac('sha256', secret).update(key).digest();
  return Array.from({ length: LENGTH }, (_, i) => LETTERS[digest.readUInt16BE(2 * i) % LETTERS.length]).join(
    '',
  );
}
