import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import type { z } from 'zod';

export interface UserFile<T> {
  /** Undefined if it is missing or damaged. */
  read: () => T | undefined;
  write: (value: T) => void;
}

/** A convenience kept between runs. Neither damage to it nor a full disk may keep a project from opening. */
export function userFile<T>(name: string, schema: z.ZodType<T>): UserFile<T> {
  const path = (): string => join(app.getPath('userData'), name);
  return {
    read() {
      try {
        return schema.parse(JSON.parse(readFileSync(path(), 'utf8')));
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        writeFileSync(`${path()}.new`, JSON.stringify(value), { mode: 0o600 });
        renameSync(`${path()}.new`, path());
      } catch {
        console.error(`${name} could not be saved.`);
      }
    },
  };
}
