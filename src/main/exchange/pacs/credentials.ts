import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import type { TlsFiles } from '#shared/contract/pacs.ts';
import { messageOf, UserError } from '#shared/user-error.ts';
import type { Credentials } from './dimse.ts';

export async function readCredentials(files: TlsFiles): Promise<Credentials> {
  try {
    const [cert, key, ca] = await Promise.all(
      [files.certificate, files.key, files.authority].map((path) => readFile(path)),
    );
    createSecureContext({ cert, key });
    // A context takes a file with no certificate in it for an authority, and then trusts nobody.
    new X509Certificate(ca);
    return { cert, key, ca };
  } catch (cause) {
    const need = 'They must be PEM, with a key that has no password and matches the certificate';
    throw new UserError(`The TLS files cannot be used. ${need} (${messageOf(cause)}).`);
  }
}
