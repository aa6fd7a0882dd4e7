export const CHANNELS = { call: 'pecline:call', event: 'pecline:event', drop: 'pecline:drop' } as const;

/** A call's outcome as it crosses IPC, where a thrown error would arrive with its message mangled. */
export type Outcome = { value: unknown } | { error: string };

/** All that the preload gives the page, as `window.pecline`. */
export interface Bridge {
  call: (name: string, args: unknown) => Promise<Outcome>;
  onEvent: (listener: (name: string, payload: unknown) => void) => void;
}
