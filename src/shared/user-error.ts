/** A failure whose message is written for the user, and is shown without a stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

/** Goes by name, since errors lose their class between threads and processes. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
