import { type ReactNode, useState } from 'react';
import type { AgreementReport, CaseAgreement } from '#shared/contract/agreement.ts';
import { usePrivacy } from '../app/privacy.ts';
import { Section } from '../controls/page.tsx';
import { Select } from '../controls/select.tsx';
import { Table } from '../controls/table.tsx';
import { anonymousTitle } from '../worklist/row-words.ts';
import { readCase } from '../worklist/stepping.ts';
import { fixed } from './figures.ts';
import styles from './readers.module.css';

const ORDERS = { furthestApart: 'Furthest apart', slowest: 'Slowest' };

const timesOf = ({ reads }: CaseAgreement): string =>
  reads
    .map(({ reader, seconds }) => (seconds === null ? reader : `${reader} ${fixed(seconds, 1, ' s')}`))
    .join(', ');

export function AgreementCases({ cases }: Pick<AgreementReport, 'cases'>): ReactNode {
  const [order, setOrder] = useState<keyof typeof ORDERS>('furthestApart');
  const { hideNames } = usePrivacy();
  if (cases[order].length === 0) return null;
  return (
    <Section
      title="Case by case"
      description="The two readers who differ most on an image, or its one reader against the model."
      actions={<Select aria-label="Order" value={order} options={ORDERS} onChange={setOrder} />}
    >
      <Table
        rows={cases[order]}
        columns={{
          Image: ({ imageId, name }) => (
            <button type="button" className={styles.link} onClick={() => readCase(imageId)}>
              {hideNames ? anonymousTitle(imageId) : name}
            </button>
          ),
          'Readers and their time': timesOf,
          Dice: ({ sameFinding, dice }) => (sameFinding ? fixed(dice, 3) : 'Other finding'),
          Distance: ({ distanceMm }) => fixed(distanceMm, 2, ' mm'),
        }}
      />
    </Section>
  );
}
