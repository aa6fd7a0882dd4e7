import { GitCompareArrows, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PairAgreement } from '#shared/contract/agreement.ts';
import { formatCount } from '#shared/counted.ts';
import { useAnswer } from '../app/use-answer.ts';
import { CommandButton } from '../controls/command-button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { Hint } from '../controls/field.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Table } from '../controls/table.tsx';
import { AgreementCases } from './agreement-cases.tsx';
import { fixed, percent } from './figures.ts';

function PairTable({ pairs, otherwise }: { pairs: PairAgreement[]; otherwise: string }): ReactNode {
  if (pairs.length === 0) return <Hint>{otherwise}</Hint>;
  return (
    <Table
      rows={pairs}
      columns={{
        Reader: (pair) => pair.first,
        Against: (pair) => pair.second ?? 'The model',
        Images: (pair) => formatCount(pair.images),
        'Same finding': (pair) => percent(pair.sameFinding, pair.images),
        Dice: (pair) => fixed(pair.dice, 3),
        Distance: (pair) => fixed(pair.distanceMm, 2, ' mm'),
        Bias: ({ biasMm }) => (biasMm !== null && biasMm > 0 ? '+' : '') + fixed(biasMm, 2, ' mm'),
      }}
    />
  );
}

export function AgreementScreen(): ReactNode {
  const report = useAnswer('agreement', undefined);
  if (!report) {
    return (
      <EmptyState icon={Hourglass} title="Comparing outlines">
        This takes a moment in a large project.
      </EmptyState>
    );
  }
  if (!report.readers.some(({ reads }) => reads > 0)) {
    return (
      <EmptyState
        icon={GitCompareArrows}
        title="Nothing to compare yet"
        actions={<CommandButton id="screen.read">Start reading</CommandButton>}
      >
        Once cases are signed, this page sets readers against each other and against the model.
      </EmptyState>
    );
  }
  return (
    <Page
      title="Agreement"
      description="Means over the images that both have read. A positive bias is further from the chest wall; millimetres need a pixel spacing."
    >
      <Section title="Reader against reader">
        <PairTable
          pairs={report.pairs.filter(({ second }) => second !== null)}
          otherwise="No image has two reads yet. A lead can ask for more under Readers."
        />
      </Section>
      <Section
        title="Reader against the model"
        description="Outlines signed as proposed are left out, since they agree by construction."
      >
        <PairTable
          pairs={report.pairs.filter(({ second }) => second === null)}
          otherwise="No outline has been corrected yet."
        />
      </Section>
      <Section title="Pace">
        <Table
          rows={report.readers}
          columns={{
            Reader: (pace) => pace.reader,
            Reads: (pace) => formatCount(pace.reads),
            'Signed as proposed': (pace) => percent(pace.accepted, pace.reads),
            'Median time for a case': (pace) => fixed(pace.medianSeconds, 1, ' s'),
          }}
        />
      </Section>
      <AgreementCases cases={report.cases} />
    </Page>
  );
}
