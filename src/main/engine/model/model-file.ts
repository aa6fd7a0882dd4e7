// A model file is the signature, one byte of format version, the SHA-256 of the rest, and the model as CBOR.
import { hash } from 'node:crypto';
import { Encoder } from 'cbor-x';
import { UserError } from '#shared/user-error.ts';
import { type Model, modelSchema } from './model.ts';

export const MAX_MODEL_BYTES: number = 256 * 2 ** 20;

const SIGNATURE = Buffer.from('PECLINE MODEL\n');
/** Version 1 lacks some of a recipe's fields, whose defaults are what it did. */
const FORMAT_VERSION = 2;
const DIGEST_AT = SIGNATURE.length + 1;
const BODY_AT = DIGEST_AT + 32;

const cbor = new Encoder({ useRecords: false });

export function encodeModel(model: Model): Uint8Array {
  const body = cbor.encode(model);
  return Buffer.concat([SIGNATURE, Uint8Array.of(FORMAT_VERSION), hash('sha256', body, 'buffer'), body]);
}

/** Checks a model file and returns its id, which is the start of its digest. */
export function modelIdOf(bytes: Uint8Array): string {
  if (!SIGNATURE.equals(bytes.subarray(0, SIGNATURE.length)))
    throw new UserError('This is not a Pecline model.');
  if (bytes[SIGNATURE.length] > FORMAT_VERSION) {
    throw new UserError('This model was saved by a newer Pecline. Upgrade to use it.');
  }
  const digest = hash('sha256', bytes.subarray(BODY_AT), 'buffer');
  if (!digest.equals(bytes.subarray(DIGEST_AT, BODY_AT))) {
    throw new UserError('This model file is damaged: its checksum does not match. Copy it again.');
  }
  return digest.toString('hex', 0, 8);
}

export function decodeModel(bytes: Uint8Array): Model {
  modelIdOf(bytes);
  try {
    return modelSchema.parse(cbor.decode(bytes.subarray(BODY_AT)));
  } catch (cause) {
    throw new UserError('This model file holds something that this Pecline cannot use.', { cause });
  }
}
