import { z } from 'zod';

/** A dialog that desktop shows before a call, since the renderer never names a path. */
export interface PathRequest {
  /** `sources` is any number of files and folders; `new-folder` and `new-file` need not exist yet. */
  kind: 'sources' | 'folder' | 'file' | 'new-folder' | 'new-file';
  title: string;
  extension?: string;
}

export interface CallSpec {
  args: z.ZodType;
  result: z.ZodType;
  asks?: readonly PathRequest[];
}

export const nothing = z.void();

/** Results come from main, which is trusted, so they are typed and not checked. */
export function returns<Result>(): z.ZodType<Result> {
  return z.custom<Result>();
}
