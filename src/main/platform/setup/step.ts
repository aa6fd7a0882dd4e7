const TICK_MS = process.stderr.isTTY ? 250 : 15_000;

/** Runs one part of set-up under a line on stderr that counts its seconds. */
export async function step<T>(label: string, job: () => Promise<T>): Promise<T> {
  const started = performance.now();
  const show = (state: string, end: string): void => {
    const line = `${label}: ${state} (${Math.round((performance.now() - started) / 1000)} s)`;
    process.stderr.write(process.stderr.isTTY ? `\r\u001b[K${line}${end}` : `${line}\n`);
  };
  show('working', '');
  const ticker = setInterval(() => show('working', ''), TICK_MS);
  try {
    const result = await job();
    show('done', '\n');
    return result;
  } catch (error) {
    show('failed', '\n');
    throw error;
  } finally {
    clearInterval(ticker);
  }
}
