/** A longer pause is a reader who has gone away. */
const LONGEST_PAUSE_MS = 60_000;

let countedMs = 0;
let lastActive = 0;

export function startStopwatch(seconds: number): void {
  countedMs = seconds * 1000;
  lastActive = performance.now();
}

/** The time spent on the open case. Asking counts as activity. */
export function secondsSpent(): number {
  const now = performance.now();
  countedMs += Math.min(now - lastActive, LONGEST_PAUSE_MS);
  lastActive = now;
  return Math.round(countedMs / 100) / 10;
}

for (const activity of ['pointermove', 'wheel', 'keydown']) {
  window.addEventListener(activity, secondsSpent, { capture: true, passive: true });
}
