// Trains the PyTorch baseline, then Pecline for shares of its time, and scores each on INbreast's test images:
// node scripts/run.js script bench/training.ts [SHARE…]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dataFolder, peerPython, printFigures, runPecline, runPeer, secondsFor } from './support/peer.ts';

const shares = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [0.05, 0.2, 0.45];
const train = ['inbreast', 'ddsm'].map((set) => join(dataFolder, set, 'train'));
const test = join(dataFolder, 'inbreast/test');
const work = await mkdtemp(join(tmpdir(), 'pecline-bench-'));

async function trainAndScore(
  name: string,
  run: typeof runPecline,
  options: string[],
): Promise<{ seconds: number }> {
  const [model, results] = [join(work, `${name}.model`), join(work, name)];
  const seconds = await secondsFor(() => run(['train', ...train, '--out', model, ...options]));
  await run(['segment', join(test, 'images'), '--model', model, '--out', results]);
  return { seconds, ...JSON.parse(await runPeer('score.py', [results, test])) };
}

await peerPython();
const pytorch = await trainAndScore('pytorch', (args) => runPeer('reference.py', args), []);
const pecline = [];
for (const share of shares) {
  const result = await trainAndScore(`${share}`, runPecline, [
    '--minutes',
    `${(share * pytorch.seconds) / 60}`,
  ]);
  pecline.push({ shareOfTime: result.seconds / pytorch.seconds, ...result });
}
printFigures({ pytorch, pecline });
await rm(work, { recursive: true });
