// npm run bench:samples -- [cells] [lidc] [--share S]: the default mask model beside the PyTorch Probabilistic U-Net,
// in half the time that it took, both scored by the peer's own script. `--share` scales the baseline's steps.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runProgram } from '#platform/setup/run-program.ts';
import { dataFolder, printFigures, runPecline, runPeer, secondsFor } from './support/peer.ts';

/** Of the baseline's training loop. Pecline's time is its whole process's, reading the images included. */
const TIME_SHARE = 0.5;

interface DataSet {
  peerSteps: number;
  targetGed: number;
  /** The folder that holds train/ and test/. */
  unpack: (scratch: string) => Promise<string>;
}

const SETS: Record<string, DataSet> = {
  cells: { peerSteps: 800, targetGed: 0.19, unpack: async () => join(dataFolder, 'cells') },
  lidc: {
    peerSteps: 2500,
    targetGed: 0.25,
    async unpack(scratch) {
      await runProgram('tar', ['-xzf', join(dataFolder, 'lidc.tar.gz'), '-C', scratch]);
      return join(scratch, 'lidc');
    },
  },
};

async function compare(
  { peerSteps, targetGed, unpack }: DataSet,
  share: number,
  scratch: string,
): Promise<object> {
  const folder = await unpack(scratch);
  const [train, test] = ['train', 'test'].map((split) => join(folder, split));
  const [theirs, ours, model] = ['peer', 'pecline', 'model'].map((name) => join(scratch, name));
  const score = async (samples: string): Promise<{ ged: number; iou: number }> =>
    JSON.parse(await runPeer('score_samples.py', [samples, test]));

  const steps = Math.round(share * peerSteps);
  const log = await runPeer('probabilistic.py', [train, test, theirs, String(steps)]);
  const peer = { steps, seconds: Number(/trained in (\d+) s/.exec(log)![1]), ...(await score(theirs)) };

  const allowedSeconds = TIME_SHARE * peer.seconds;
  const options = ['--method', 'pep', '--task', 'mask', '--minutes', String(allowedSeconds / 60)];
  const seconds = await secondsFor(() => runPecline(['train', train, ...options, '--out', model]));
  const sampleSeconds = await secondsFor(() =>
    runPecline(['sample', join(test, 'images'), '--model', model, '--count', '16', '--out', ours]),
  );
  const pecline = { allowedSeconds, seconds, sampleSeconds, ...(await score(ours)) };
  return {
    peer,
    pecline,
    met: pecline.ged <= targetGed && pecline.iou >= peer.iou && seconds <= allowedSeconds,
  };
}

const { values, positionals } = parseArgs({
  options: { share: { type: 'string', default: '1' } },
  allowPositionals: true,
});
if (positionals.some((name) => !(name in SETS)) || !(Number(values.share) > 0)) {
  console.error('Usage: npm run bench:samples -- [cells] [lidc] [--share S]');
  process.exit(2);
}

const figures: Record<string, object> = {};
for (const name of positionals.length > 0 ? positionals : Object.keys(SETS)) {
  const scratch = await mkdtemp(join(tmpdir(), 'pecline-bench-'));
  try {
    figures[name] = await compare(SETS[name], Number(values.share), scratch);
  } finally {
    await rm(scratch, { recursive: true });
  }
}
printFigures(figures);
