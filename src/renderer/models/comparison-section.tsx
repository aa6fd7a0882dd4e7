import type { ReactNode } from 'react';
import { type Comparison, type Contest, COVERAGE_LEVELS, type Performance } from '#shared/contract/models.ts';
import { alreadySeenWords, verdictWords } from '#shared/verdict-words.ts';
import { Hint } from '../controls/field.tsx';
import { Section } from '../controls/page.tsx';
import { Chart, type Line } from './chart.tsx';
import { ContestTable, type Sides } from './contest-table.tsx';
import styles from './models.module.css';
import { WorseCases } from './worse-cases.tsx';

const METHODS: Record<Comparison['method'], string> = {
  validation: 'On the validation patients.',
  'cross-validation': 'By cross-validation over all but the test patients.',
};
const ACCEPTED = 'These labels favour the model that drew them, so they stand apart.';

function CalibrationPlot({ contest, sides }: { contest: Contest; sides: Sides }): ReactNode {
  const pointsOf = ({ band }: Performance): Line['points'] =>
    band?.observed.map((share, i) => [COVERAGE_LEVELS[i], share]) ?? [];
  const lines: Line[] = [
    { name: sides.current, colour: '--doubt', points: pointsOf(contest.current) },
    { name: sides.candidate, colour: '--accent', points: pointsOf(contest.candidate) },
    { name: 'Ideal', colour: '--text-faint', dashed: true, points: [0, 1].map((share) => [share, share]) },
  ];
  return (
    <div className={styles.contest}>
      <h3>Calibration</h3>
      <Chart
        title="Calibration plot"
        x="Edge that the band should hold"
        y="Held"
        height={270}
        lines={lines}
      />
    </div>
  );
}

interface ComparisonProps {
  modelId: string;
  comparison: Comparison;
  sides: Sides;
}

export function ComparisonSection({ modelId, comparison, sides }: ComparisonProps): ReactNode {
  const { method, heldOut, test, alreadySeen, verdict } = comparison;
  const plotted = heldOut.corrected ?? heldOut.accepted;
  return (
    <>
      <Section
        title={`${sides.candidate} against ${sides.current.toLowerCase()}`}
        description={`${METHODS[method]} In brackets, 95% intervals.`}
      >
        <output className={styles.verdict} data-outcome={verdict.outcome}>
          {verdictWords(verdict)}
        </output>
        <ContestTable title="Corrected or imported" contest={heldOut.corrected} sides={sides} />
        <ContestTable title="Accepted as proposed" contest={heldOut.accepted} sides={sides} note={ACCEPTED} />
        {alreadySeen > 0 && <Hint>{alreadySeenWords(alreadySeen)}</Hint>}
        {plotted && (
          <div className={styles.evidence}>
            <CalibrationPlot contest={plotted} sides={sides} />
            <WorseCases modelId={modelId} sides={sides} />
          </div>
        )}
      </Section>
      {(test.corrected ?? test.accepted) && (
        <Section title="Test patients" description="Frozen: they are never trained on, and decide nothing.">
          <ContestTable title="Corrected or imported" contest={test.corrected} sides={sides} />
          <ContestTable title="Accepted as proposed" contest={test.accepted} sides={sides} note={ACCEPTED} />
        </Section>
      )}
    </>
  );
}
