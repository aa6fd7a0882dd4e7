import type { FinalLabel, Label } from '../contract/label.ts';
import type { Finding } from '../contract/outline.ts';
import { mean } from '../statistics.ts';
import { consensus } from './consensus.ts';

export function consensusOf(reads: Label[]): FinalLabel {
  const outline = consensus(reads.map((read) => read.outline));
  const notMloVotes = reads.filter(({ finding }) => finding === 'not-mlo').length;
  const noOutline: Finding = 2 * notMloVotes > reads.length ? 'not-mlo' : 'no-muscle';
  const nipples = reads.flatMap(({ nipple }) => nipple ?? []);
  return {
    basis: 'consensus',
    from: reads,
    finding: outline.y.length > 0 ? 'segmented' : noOutline,
    outline,
    nipple:
      nipples.length > 0 ? { x: mean(nipples.map(({ x }) => x)), y: mean(nipples.map(({ y }) => y)) } : null,
    leaveOut: reads.find(({ leaveOut }) => leaveOut)?.leaveOut ?? null,
  };
}
