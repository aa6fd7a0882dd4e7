import { type ReactNode, useState } from 'react';
import {
  DATA_SET_FORMATS,
  DICOM_FORMATS,
  type ExportFormat,
  type ExportOptions,
  type ExportReport,
  isDicomFormat,
} from '#shared/contract/export.ts';
import { useSession } from '../app/session.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Hint } from '../controls/field.tsx';
import { Switch } from '../controls/switch.tsx';
import styles from './exchange.module.css';
import { ExportSummary } from './export-summary.tsx';
import { FORMATS } from './formats.ts';
import { Problem, useAction } from '../controls/use-action.tsx';

export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [options, setOptions] = useState<ExportOptions>({
    format: 'masks',
    predictions: false,
    identified: false,
  });
  const [report, setReport] = useState<ExportReport | null>(null);
  const task = useSession((session) => session.task);
  const exporting = useAction(async () =>
    setReport(await call('exportResults', { ...options, mayNest: true })),
  );
  if (report) return <ExportSummary report={report} onClose={onClose} />;

  const change = (part: Partial<ExportOptions>): void => setOptions({ ...options, ...part });
  const stop = (): void => void call('cancelExport');
  const choice = { chosen: options.format, onChoose: (format: ExportFormat) => change({ format }) };
  const isDicom = isDicomFormat(options.format);
  return (
    <Dialog
      title="Export"
      width={660}
      onClose={exporting.isBusy ? stop : onClose}
      onSubmit={exporting.run}
      actions={
        <>
          <Button onClick={exporting.isBusy ? stop : onClose}>{exporting.isBusy ? 'Stop' : 'Cancel'}</Button>
          <Button type="submit" variant="primary" disabled={exporting.isBusy}>
            Export…
          </Button>
        </>
      }
    >
      <FormatChoice legend="A data set" formats={DATA_SET_FORMATS} {...choice} />
      <FormatChoice legend="DICOM, for images that came as DICOM" formats={DICOM_FORMATS} {...choice} />
      <Switch
        label="De-identify"
        hint={
          isDicom
            ? "DICOM results join the patient's study, so they always name the patient."
            : 'Pseudonyms replace names and ids, and everything outside the breast is blanked.'
        }
        checked={!isDicom && !options.identified}
        disabled={isDicom}
        onChange={(checked) => change({ identified: !checked })}
      />
      <Switch
        label="Add unsigned predictions"
        hint="For images that nobody has signed. Each is marked as unsigned."
        checked={options.predictions}
        onChange={(predictions) => change({ predictions })}
      />
      {task?.task === 'export' && (
        <progress className={styles.progress} aria-label="Exported" value={task.done} max={task.total} />
      )}
      <Problem>{exporting.problem}</Problem>
    </Dialog>
  );
}

interface FormatChoiceProps {
  legend: string;
  formats: readonly ExportFormat[];
  chosen: ExportFormat;
  onChoose: (format: ExportFormat) => void;
}

function FormatChoice({ legend, formats, chosen, onChoose }: FormatChoiceProps): ReactNode {
  return (
    <fieldset className={styles.formats}>
      <legend>{legend}</legend>
      {formats.map((format) => (
        <label key={format}>
          <input type="radio" name="format" checked={format === chosen} onChange={() => onChoose(format)} />
          <span>
            {FORMATS[format].name}
            <Hint>{FORMATS[format].hint}</Hint>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
