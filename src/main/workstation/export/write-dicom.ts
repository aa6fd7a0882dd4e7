import { writeFileBytes } from '#exchange/dicom/part10.ts';
import type { DicomFormat } from '#shared/contract/export.ts';
import { dicomObject } from './dicom-object.ts';
import { settledResultOf } from './markings.ts';
import type { ExportJob, Writer } from './writer.ts';

export function dicomWriter(job: ExportJob, format: DicomFormat): Writer {
  return {
    async add({ labels, stem }) {
      const result = settledResultOf(job.project, labels);
      const name = `${stem}${result.author.kind === 'model' ? '.unsigned' : ''}.${format}.dcm`;
      await job.out.write(name, writeFileBytes(await dicomObject(job, format, labels.image, result)));
    },
  };
}
