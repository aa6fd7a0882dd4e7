import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RetrieveReport, Study } from '#shared/contract/pacs.ts';
import { counted } from '#shared/counted.ts';
import { usePrivacy } from '../app/privacy.ts';
import { call } from '../bridge.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import styles from './exchange.module.css';
import { Problem, useAction } from '../controls/use-action.tsx';

export function StudyTable({ peer, studies }: { peer: string; studies: Study[] }): ReactNode {
  return (
    <div className={styles.scrolling}>
      <table>
        <thead>
          <tr>
            <th>Patient</th>
            <th>ID</th>
            <th>Date</th>
            <th colSpan={2}>Study</th>
          </tr>
        </thead>
        <tbody>
          {studies.map((study) => (
            <StudyRow key={study.studyUid} peer={peer} study={study} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function StudyRow({ peer, study }: { peer: string; study: Study }): ReactNode {
  const hideNames = usePrivacy((privacy) => privacy.hideNames);
  const [report, setReport] = useState<RetrieveReport>();
  const retrieving = useAction(async () =>
    setReport(await call('retrieveStudy', { peer, studyUid: study.studyUid })),
  );
  const details = [
    study.description,
    study.modalities.join(', '),
    study.instances && counted(study.instances, 'object'),
  ];
  return (
    <tr>
      <td>{hideNames ? '—' : study.patientName.replaceAll('^', ' ')}</td>
      <td>{hideNames ? '—' : study.patientId}</td>
      <td>{study.date.replace(/^(\d{4})(\d\d)/, '$1-$2-')}</td>
      <td>
        {details.filter(Boolean).join(' · ')}
        <Problem>{retrieving.problem ?? report?.problems.join(' ') ?? null}</Problem>
      </td>
      <td className={styles.actions}>
        {report && <Badge tone={report.received > 0 ? 'signed' : 'doubt'}>{report.received} received</Badge>}
        <Button icon={Download} disabled={retrieving.isBusy} onClick={retrieving.run}>
          {retrieving.isBusy ? 'Retrieving…' : 'Retrieve'}
        </Button>
      </td>
    </tr>
  );
}
