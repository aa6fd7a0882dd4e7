import { type ReactNode, useState } from 'react';
import { formatCount } from '#shared/counted.ts';
import { useAnswer } from '../app/use-answer.ts';
import { Button } from '../controls/button.tsx';
import { Hint } from '../controls/field.tsx';
import { Section } from '../controls/page.tsx';
import { useIsLead } from '../readers/roles.ts';
import { CaseCaption } from '../worklist/case-caption.tsx';
import { Thumbnail } from '../worklist/thumbnail.tsx';
import styles from './project.module.css';
import { PurgeDialog } from './purge-dialog.tsx';

const MOST_MATCHES = 6;

function Matches({ search }: { search: string }): ReactNode {
  const found = useAnswer('worklist', { search, sort: 'patient', limit: MOST_MATCHES }, 'worklistChanged');
  const [chosenId, setChosenId] = useState<string | null>(null);
  return (
    <>
      {found?.rows.map((row) => (
        <div key={row.id} className={styles.match}>
          <Thumbnail row={row} overlay={null} />
          <CaseCaption row={row} />
          <Button variant="danger" onClick={() => setChosenId(row.id)}>
            Purge this patient…
          </Button>
        </div>
      ))}
      {found?.total === 0 && <Hint>No image matches.</Hint>}
      {found && found.total > MOST_MATCHES && (
        <Hint>{formatCount(found.total)} images match; type more to narrow them down.</Hint>
      )}
      {chosenId && <PurgeDialog imageId={chosenId} onClose={() => setChosenId(null)} />}
    </>
  );
}

export function PurgeSection(): ReactNode {
  const [search, setSearch] = useState('');
  const field = (
    <input
      type="search"
      aria-label="Patient to purge"
      placeholder="Name, id or file name"
      maxLength={200}
      disabled={!useIsLead()}
      value={search}
      onChange={(event) => setSearch(event.target.value)}
    />
  );
  return (
    <Section
      title="Purge a patient"
      description="For a wrong import or withdrawn consent, a lead removes all of a patient's images and labels."
      actions={field}
    >
      {search.trim() && <Matches search={search} />}
    </Section>
  );
}
