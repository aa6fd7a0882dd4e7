/** Wraps a refresh so that requests made while it runs share one more run after it, and never pile up. */
export function oneAtATime(refresh: () => Promise<unknown>): () => Promise<unknown> {
  let running: Promise<unknown> = Promise.resolve();
  let waiting: Promise<unknown> | null = null;
  const run = (): Promise<unknown> => {
    waiting = null;
    return (running = refresh());
  };
  return () => (waiting ??= running.then(run, run));
}
