import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type PacsState,
  type StudyMatches,
  type StudyQuery,
  studyQuerySchema,
} from '#shared/contract/pacs.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Row, Section } from '../controls/page.tsx';
import { checked } from './checked.ts';
import styles from './exchange.module.css';
import { usePeerChoice } from './peer-choice.tsx';
import { StudyTable } from './study-table.tsx';
import { TextField } from '../controls/text-field.tsx';
import { Problem, useAction } from '../controls/use-action.tsx';

export function FindSection({ state }: { state: PacsState }): ReactNode {
  const [peer, peerField] = usePeerChoice('Search in', state.settings.peers);
  const [query, setQuery] = useState<StudyQuery>({
    patientName: '',
    patientId: '',
    accession: '',
    modality: '',
  });
  const [found, setFound] = useState<StudyMatches & { peer: string }>();
  const change = (part: Partial<StudyQuery>): void => setQuery({ ...query, ...part });
  const searching = useAction(async () => {
    setFound(undefined);
    setFound({ ...(await call('findStudies', { peer, query: checked(studyQuerySchema, query) })), peer });
  });

  return (
    <Section
      title="Find and retrieve"
      description="A name matches from its start, as Family^Given. * stands for anything."
    >
      <form
        className={styles.stack}
        onSubmit={(event) => {
          event.preventDefault();
          searching.run();
        }}
      >
        <div className={styles.fields}>
          <TextField
            label="Patient name"
            value={query.patientName}
            onChange={(patientName) => change({ patientName })}
          />
          <TextField
            label="Patient ID"
            value={query.patientId}
            onChange={(patientId) => change({ patientId })}
          />
          <TextField
            label="Accession number"
            value={query.accession}
            onChange={(accession) => change({ accession })}
          />
          <TextField
            label="Modality"
            placeholder="MG"
            value={query.modality}
            onChange={(modality) => change({ modality })}
          />
        </div>
        <Row>
          <TextField
            label="From"
            type="date"
            value={query.from ?? ''}
            onChange={(day) => change({ from: day || undefined })}
          />
          <TextField
            label="To"
            type="date"
            value={query.to ?? ''}
            onChange={(day) => change({ to: day || undefined })}
          />
          {peerField}
          <Button type="submit" icon={Search} disabled={searching.isBusy}>
            {searching.isBusy ? 'Searching…' : 'Search'}
          </Button>
        </Row>
      </form>
      <Problem>{searching.problem}</Problem>
      {found?.studies.length === 0 && (
        <p className={styles.muted}>No study matches. Try fewer terms, or a wider span of dates.</p>
      )}
      {found && found.studies.length > 0 && <StudyTable peer={found.peer} studies={found.studies} />}
      {found?.truncated && (
        <p className={styles.muted}>These are only the first {found.studies.length}. Narrow the search.</p>
      )}
    </Section>
  );
}
