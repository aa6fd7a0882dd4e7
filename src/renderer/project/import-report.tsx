import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { ImportReport, MergeReport } from '#shared/contract/project.ts';
import { counted } from '#shared/counted.ts';
import { notify } from '../app/notices.ts';
import { usePrivacy } from '../app/privacy.ts';
import { useSession } from '../app/session.ts';
import { subscribe } from '../bridge.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Hint } from '../controls/field.tsx';
import styles from './project.module.css';

export const useImportReport = create<{ report: ImportReport | null; isShown: boolean }>(() => ({
  report: null,
  isShown: false,
}));

const sentences = (parts: (string | false)[]): string => parts.filter(Boolean).join(' ');

function summarise({ added, duplicates, labels, refused, notes, cancelled }: ImportReport): string {
  if (!cancelled && added + duplicates + labels + refused.length + notes.length === 0)
    return 'No images were found there.';
  return sentences([
    cancelled && 'The import was stopped.',
    added > 0 ? `Imported ${counted(added, 'image')}.` : 'No new images.',
    labels > 0 && `${counted(labels, 'mask')} became signed labels.`,
    duplicates > 0 && `${counted(duplicates, 'image was', 'images were')} here already.`,
    refused.length > 0 && `${counted(refused.length, 'file')} could not be read.`,
    notes.length > 0 && `${counted(notes.length, 'file needs', 'files need')} a look.`,
  ]);
}

export function announceMerge({ images, labels, awaitingImages, purged }: MergeReport): void {
  notify(
    sentences([
      `Merged ${counted(images, 'new image')} and ${counted(labels, 'new label')}.`,
      awaitingImages > 0 && `Kept ${counted(awaitingImages, 'label')} for images that are not here yet.`,
      purged > 0 && `Left out ${counted(purged, 'item')} of purged patients.`,
    ]),
  );
}

export function followImports(): void {
  subscribe('imported', (report) => {
    useImportReport.setState({ report });
    // Never a dialog unasked: the reader may be at work, and it would take the next key.
    const action = { label: 'See the report', run: () => useImportReport.setState({ isShown: true }) };
    if (report.refused.length + report.notes.length > 0) notify(summarise(report), 'error', action);
    else notify(summarise(report), 'info', report.withoutPatient > 0 ? action : undefined);
  });
  subscribe('merged', announceMerge);
  useSession.subscribe(({ project }, before) => {
    if (project?.folder !== before.project?.folder)
      useImportReport.setState({ report: null, isShown: false });
  });
}

export function ImportReportDialog(): ReactNode {
  const { report, isShown } = useImportReport();
  const { hideNames } = usePrivacy();
  if (!report || !isShown) return null;
  const close = (): void => useImportReport.setState({ isShown: false });
  const byCause = [...Map.groupBy([...report.refused, ...report.notes], ({ cause }) => cause)].sort(
    ([, a], [, b]) => b.length - a.length,
  );

  return (
    <Dialog title="Import report" width={720} onClose={close} actions={<Button onClick={close}>Done</Button>}>
      <p>{summarise(report)}</p>
      {report.withoutPatient > 0 && (
        <Hint>
          {counted(report.withoutPatient, 'image names', 'images name')} no patient. Each counts as a patient
          of its own, so one person may end up on both sides of a training split. A manifest.csv with a
          patient column prevents that.
        </Hint>
      )}
      {byCause.map(([cause, files]) => (
        <section key={cause} className={styles.refusals}>
          <h3>
            {cause} {files.length > 1 && <Badge>{counted(files.length, 'file')}</Badge>}
          </h3>
          {!hideNames && <pre>{files.map(({ path }) => path).join('\n')}</pre>}
        </section>
      ))}
    </Dialog>
  );
}
