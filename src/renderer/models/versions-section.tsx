import { Download, Undo2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ModelList, ModelVersion, Verdict } from '#shared/contract/models.ts';
import { counted } from '#shared/counted.ts';
import { formatTime } from '../app/format-time.ts';
import { notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { ActionButton } from '../controls/action-button.tsx';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/page.tsx';
import { Table } from '../controls/table.tsx';
import styles from './models.module.css';
import { nameOf } from './words.ts';

interface VersionsProps {
  list: ModelList;
  isLead: boolean;
  shownId: string;
  show: (id: string) => void;
}

const VERDICTS: Record<Verdict['outcome'], ReactNode> = {
  better: <Badge tone="signed">Better</Badge>,
  worse: <Badge tone="danger">Not better</Badge>,
  'too-few': <Badge tone="doubt">Too few cases</Badge>,
};

/** For a retrained model, the site's own images. */
function trainingOf({ origin, runs }: ModelVersion): string {
  const own = origin === 'retrained' ? runs.slice(-1) : runs;
  if (own.length === 0) return '–';
  const images = Math.max(...own.map((run) => run.images));
  return `${formatTime(own.at(-1)!.finishedAt)}, ${counted(images, 'image')}`;
}

async function importModel(): Promise<void> {
  const model = await call('importModel');
  if (model) notify(`It is version ${model.version}. Promote it to use it.`);
}

async function exportModel({ id, version }: ModelVersion): Promise<void> {
  if (await call('exportModel', { modelId: id }))
    notify(`Exported version ${version}. The file holds no images, outlines or names.`);
}

export function VersionsSection({ list, isLead, shownId, show }: VersionsProps): ReactNode {
  const { versions, currentId, previousId } = list;
  const lineageOf = ({ origin, parentId }: ModelVersion): string => {
    if (parentId) return `Tuned from ${nameOf(versions, parentId).toLowerCase()}`;
    return origin === 'starter' ? 'Came with Pecline' : 'Imported';
  };
  const actions = (
    <>
      {previousId && (
        <ActionButton icon={Undo2} run={() => call('rollBackModel')}>
          Roll back to {nameOf(versions, previousId).toLowerCase()}
        </ActionButton>
      )}
      <ActionButton icon={Download} run={importModel}>
        Import…
      </ActionButton>
    </>
  );
  return (
    <Section
      title="Versions"
      description="A change of model redraws unsigned proposals, and never touches a label or a draft."
      actions={isLead && actions}
    >
      <Table
        rows={versions}
        columns={{
          Version: ({ id, version }) => (
            <Button variant="quiet" pressed={id === shownId} onClick={() => show(id)}>
              Version {version}
            </Button>
          ),
          Lineage: lineageOf,
          Trained: trainingOf,
          Standing: ({ id, comparison, purgedImages }) => (
            <div className={styles.cell}>
              {id === currentId && <Badge tone="accent">Current</Badge>}
              {comparison && VERDICTS[comparison.verdict.outcome]}
              {purgedImages > 0 && <Badge tone="danger">Purged data</Badge>}
            </div>
          ),
          '': (model) =>
            isLead && (
              <div className={styles.rowActions}>
                {model.id !== currentId && (
                  <ActionButton run={() => call('promoteModel', { modelId: model.id })}>Promote</ActionButton>
                )}
                <ActionButton
                  variant="quiet"
                  icon={Upload}
                  title="Export…"
                  aria-label={`Export version ${model.version}`}
                  run={() => exportModel(model)}
                />
              </div>
            ),
        }}
      />
    </Section>
  );
}
