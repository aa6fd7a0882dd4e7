import { type ReactNode, useState } from 'react';
import type { ModelVersion } from '#shared/contract/models.ts';
import { counted, formatCount } from '#shared/counted.ts';
import { formatTime } from '../app/format-time.ts';
import { usePrivacy } from '../app/privacy.ts';
import { useAnswer } from '../app/use-answer.ts';
import { Button } from '../controls/button.tsx';
import { Hint } from '../controls/field.tsx';
import { Section } from '../controls/page.tsx';
import { Table } from '../controls/table.tsx';
import { anonymousTitle } from '../worklist/row-words.ts';
import styles from './models.module.css';

const MOST_LISTED = 500;
const RUNS: Record<string, string> = {
  boundary: 'The boundary',
  pep: 'The alternatives',
  'fine-tune': 'Retraining',
};

function ImageList({ modelId }: { modelId: string }): ReactNode {
  const images = useAnswer('modelData', { modelId }) ?? [];
  const { hideNames } = usePrivacy();
  return (
    <div className={styles.images}>
      <Table
        rows={images.slice(0, MOST_LISTED)}
        columns={{
          Image: ({ imageId, name }) => (name === null || hideNames ? anonymousTitle(imageId) : name),
          Split: ({ split }) => split ?? 'purged',
          Labels: ({ revisionIds }) => revisionIds.length,
        }}
      />
      {images.length > MOST_LISTED && (
        <Hint>And {formatCount(images.length - MOST_LISTED)} more, which “pecline models show” lists.</Hint>
      )}
    </div>
  );
}

export function DataSection({ model }: { model: ModelVersion }): ReactNode {
  const { id, version, origin, runs, purgedImages } = model;
  const [isListed, setListed] = useState(false);
  return (
    <Section
      title={`What version ${version} learned from`}
      description={`Its id is ${id}.`}
      actions={
        origin === 'retrained' && (
          <Button pressed={isListed} onClick={() => setListed(!isListed)}>
            List the images
          </Button>
        )
      }
    >
      {purgedImages > 0 && (
        <output className={styles.verdict} data-outcome="worse">
          {counted(purgedImages, 'image')} that it learned from {purgedImages === 1 ? 'has' : 'have'} been
          purged, so it cannot be exported. Retrain to get a model that never saw them.
        </output>
      )}
      <Table
        rows={runs}
        columns={{
          Run: ({ method }) => RUNS[method] ?? method,
          Finished: ({ finishedAt }) => formatTime(finishedAt),
          Images: ({ images }) => formatCount(images),
          Steps: ({ steps }) => formatCount(steps),
        }}
      />
      {isListed && <ImageList modelId={id} />}
    </Section>
  );
}
