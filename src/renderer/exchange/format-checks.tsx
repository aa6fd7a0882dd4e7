import { type ReactNode, useState } from 'react';
import { DICOM_FORMATS, type DicomFormat } from '#shared/contract/export.ts';
import styles from './exchange.module.css';
import { FORMATS } from './formats.ts';

/** The DICOM formats that are ticked, and the boxes that tick them. */
export function useFormatChecks(): [formats: DicomFormat[], field: ReactNode] {
  const [formats, setFormats] = useState<DicomFormat[]>(['gsps']);
  const toggle = (format: DicomFormat): void =>
    setFormats(DICOM_FORMATS.filter((each) => formats.includes(each) !== (each === format)));
  const field = (
    <fieldset className={styles.checks} aria-label="Formats">
      {DICOM_FORMATS.map((format) => (
        <label key={format} title={FORMATS[format].hint}>
          <input type="checkbox" checked={formats.includes(format)} onChange={() => toggle(format)} />
          {FORMATS[format].name}
        </label>
      ))}
    </fieldset>
  );
  return [formats, field];
}
