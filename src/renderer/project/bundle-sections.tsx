import { type ReactNode, useState } from 'react';
import type { WorklistFilter } from '#shared/contract/worklist.ts';
import { counted } from '#shared/counted.ts';
import { notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { ActionButton } from '../controls/action-button.tsx';
import { Field } from '../controls/field.tsx';
import { Row, Section } from '../controls/page.tsx';
import { Select } from '../controls/select.tsx';
import { useIsLead } from '../readers/roles.ts';
import { filtersWithCounts } from '../worklist/row-words.ts';
import { useWorklist } from '../worklist/worklist-store.ts';
import { announceMerge } from './import-report.tsx';
import styles from './project.module.css';

async function returnLabels(): Promise<void> {
  const bundle = await call('returnLabels');
  if (bundle) notify(`Bundled ${counted(bundle.labels, 'label')}. Give the file to your lead.`);
}

async function mergeBundle(): Promise<void> {
  const report = await call('mergeBundle');
  if (report) announceMerge(report);
}

export function BundleSections(): ReactNode {
  const counts = useWorklist((list) => list.counts);
  const isLead = useIsLead();
  const [filter, setFilter] = useState<WorklistFilter>('needs-reads');
  const [range, setRange] = useState({ from: '1', to: '' });

  const available = counts?.[filter] ?? 0;
  const offset = Math.max(0, Math.floor(Number(range.from)) - 1);
  const limit = Math.max(0, Math.min(available, Math.floor(Number(range.to)) || available) - offset);
  const handOut = async (): Promise<void> => {
    // By name, since the order of doubt shifts between one batch and the next.
    const batch = await call('handOutBatch', { filter, sort: 'name', offset, limit });
    if (batch)
      notify(`Bundled ${counted(batch.images, 'image')}. The reader drops the file on their Pecline.`);
  };
  const rangeField = (label: string, end: 'from' | 'to'): ReactNode => (
    <Field label={label}>
      <input
        className={styles.number}
        type="number"
        min={1}
        placeholder="Last"
        value={range[end]}
        onChange={(event) => setRange({ ...range, [end]: event.target.value })}
      />
    </Field>
  );

  return (
    <>
      <Section
        title="Hand out a batch"
        description="A lead bundles images, in order of file name, for a reader at another workstation. The bundle holds patient data."
      >
        <Row>
          <Field label="Images">
            <Select value={filter} options={filtersWithCounts(counts)} onChange={setFilter} />
          </Field>
          {rangeField('From number', 'from')}
          {rangeField('To number', 'to')}
          <ActionButton disabled={!isLead || limit === 0} run={handOut}>
            Hand out {counted(limit, 'image')}…
          </ActionButton>
        </Row>
      </Section>
      <Section
        title="Return and merge labels"
        description="Readers return their labels as a small bundle without images. Bundles merge in any order, and twice does no harm."
        actions={
          <>
            <ActionButton run={returnLabels}>Return labels…</ActionButton>
            <ActionButton run={mergeBundle}>Merge a bundle…</ActionButton>
          </>
        }
      />
    </>
  );
}
