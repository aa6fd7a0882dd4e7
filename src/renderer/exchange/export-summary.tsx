import type { ReactNode } from 'react';
import type { ExportReport } from '#shared/contract/export.ts';
import type { Refusal } from '#shared/contract/project.ts';
import { counted } from '#shared/counted.ts';
import { usePrivacy } from '../app/privacy.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import styles from './exchange.module.css';

const NAMES_SHOWN = 3;

export function ExportSummary({ report, onClose }: { report: ExportReport; onClose: () => void }): ReactNode {
  const { images, predictions, folder } = report;
  return (
    <Dialog
      title={report.cancelled ? 'Export stopped' : 'Export finished'}
      width={560}
      onClose={onClose}
      onSubmit={onClose}
      actions={
        <Button type="submit" variant="primary">
          Done
        </Button>
      }
    >
      <p>
        Exported {counted(images, 'image')}
        {predictions > 0 && `, ${predictions} of them with an unsigned prediction`}.
        {images === 0 && ' Sign some cases first, or add unsigned predictions.'}
      </p>
      <p className={styles.muted}>{folder}</p>
      <Reasons heading="Failed" refusals={report.failed} />
      <Reasons heading="To check" refusals={report.warnings} />
      <Reasons heading="Skipped" refusals={report.skipped} />
    </Dialog>
  );
}

function Reasons({ heading, refusals }: { heading: string; refusals: Refusal[] }): ReactNode {
  const hideNames = usePrivacy((privacy) => privacy.hideNames);
  return [...Map.groupBy(refusals, ({ cause }) => cause)].map(([cause, group]) => (
    <div key={cause}>
      <h3>
        {heading}: {counted(group.length, 'image')}
      </h3>
      <p>{cause}</p>
      {!hideNames && (
        <p className={styles.muted}>
          {group
            .slice(0, NAMES_SHOWN)
            .map(({ path }) => path)
            .join(', ')}
          {group.length > NAMES_SHOWN && ', …'}
        </p>
      )}
    </div>
  ));
}
