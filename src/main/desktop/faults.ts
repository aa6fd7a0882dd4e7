import { isUserError, messageOf } from '#shared/user-error.ts';

/** Logs where a fault happened but never its message, which may quote a file or a patient. */
export function explainFailure(error: unknown): string {
  if (!isUserError(error) && error instanceof Error) {
    const frames = error.stack?.replace(error.message, '').match(/^ {4}at .*$/gm) ?? [];
    console.error([error.name, ...frames].join('\n'));
  }
  return messageOf(error);
}

/** Left alone, Node would log a stray fault whole, and Electron would halt the reader with a dialog. */
export function onStrayFault(tell: (message: string) => void): void {
  const report = (error: unknown): void => tell(explainFailure(error));
  process.on('uncaughtException', report).on('unhandledRejection', report);
}
