/** Tells a benchmark, or the profiler, that something has been drawn. Nothing is kept. */
export function markDrawn(what: 'picture' | 'case' | 'window-frame' | 'curve', imageId: string): void {
  performance.mark(`pecline:${what}`, { detail: imageId });
  performance.clearMarks(`pecline:${what}`);
}
