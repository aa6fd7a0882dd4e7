import { readFile, stat } from 'node:fs/promises';
import { MAX_MODEL_BYTES, modelIdOf } from '#engine/model/model-file.ts';
import { assetPath } from '#platform/app-paths.ts';
import { messageOf, UserError } from '#shared/user-error.ts';

export const starterModelPath: string = assetPath('starter.pecline-model');

export interface ModelFile {
  id: string;
  bytes: Uint8Array;
}

export async function readModelFile(path: string = starterModelPath): Promise<ModelFile> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) throw new UserError(`${path}: There is no model file here.`);
  if (found.size > MAX_MODEL_BYTES) throw new UserError(`${path}: This is too large to be a Pecline model.`);
  try {
    const bytes = await readFile(path);
    return { id: modelIdOf(bytes), bytes };
  } catch (error) {
    throw new UserError(`${path}: ${messageOf(error)}`);
  }
}
