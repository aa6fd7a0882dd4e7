import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import type { PathRequest } from '#shared/contract/calls/call.ts';

/** `files` is any number of them. */
type Request = Omit<PathRequest, 'kind'> & { kind: PathRequest['kind'] | 'files' };

const OPEN_PROPERTIES: Record<Exclude<Request['kind'], 'new-file'>, OpenDialogOptions['properties']> = {
  // Only macOS can offer files and folders in one dialog; the others then offer folders.
  sources: ['openFile', 'openDirectory', 'multiSelections'],
  files: ['openFile', 'multiSelections'],
  file: ['openFile'],
  folder: ['openDirectory', 'createDirectory'],
  'new-folder': ['openDirectory', 'createDirectory', 'promptToCreate'],
};

async function ask(window: BrowserWindow, { kind, title, extension }: Request): Promise<string[]> {
  const filters = extension ? [{ name: `.${extension}`, extensions: [extension] }] : [];
  if (kind !== 'new-file') {
    const properties = OPEN_PROPERTIES[kind];
    return (await dialog.showOpenDialog(window, { title, filters, properties })).filePaths;
  }
  const stem = `pecline-${new Date().toISOString().slice(0, 10)}`;
  const { filePath } = await dialog.showSaveDialog(window, {
    title,
    filters,
    defaultPath: join(app.getPath('home'), extension ? `${stem}.${extension}` : stem),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return filePath ? [filePath] : [];
}

/** Shows each dialog in turn. Null if any is cancelled. */
export async function askForPaths(
  window: BrowserWindow,
  requests: readonly Request[],
): Promise<string[] | null> {
  let paths: string[] = [];
  for (const request of requests) {
    const chosen = await ask(window, request);
    if (chosen.length === 0) return null;
    paths = paths.concat(chosen);
  }
  return paths;
}
