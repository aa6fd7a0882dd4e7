import { type ReactNode, useState } from 'react';
import type { VerifyReport } from '#shared/contract/project.ts';
import { counted } from '#shared/counted.ts';
import { notify } from '../app/notices.ts';
import { usePrivacy } from '../app/privacy.ts';
import { useProject } from '../app/session.ts';
import { call } from '../bridge.ts';
import { ActionButton } from '../controls/action-button.tsx';
import { CommandButton } from '../controls/command-button.tsx';
import { Facts } from '../controls/facts.tsx';
import { Page, Section } from '../controls/page.tsx';
import { BundleSections } from './bundle-sections.tsx';
import styles from './project.module.css';
import { PurgeSection } from './purge-section.tsx';

async function backUp(): Promise<void> {
  const backup = await call('backUpProject');
  if (!backup) return;
  const done = `Backed up ${counted(backup.images, 'image')}, with every label.`;
  if (backup.damaged === 0) notify(done);
  else
    notify(
      `${done} ${counted(backup.damaged, 'source file is', 'source files are')} damaged: choose Verify.`,
      'error',
    );
}

async function exportAudit(): Promise<void> {
  const audit = await call('exportAudit');
  if (audit) notify(`Exported ${counted(audit.entries, 'audit entry', 'audit entries')}.`);
}

function VerifyResult({ report }: { report: VerifyReport }): ReactNode {
  const { images, revisions, auditEntries, auditHeads, problems } = report;
  return (
    <>
      <output className={styles.verdict} data-sound={problems.length === 0}>
        {problems.length === 0
          ? 'Everything is intact.'
          : `${counted(problems.length, 'problem')}: restore a backup, or import the damaged images again.`}
      </output>
      <Facts
        of={{
          Checked: `${counted(images, 'image')}, ${counted(revisions, 'revision')}, ${counted(auditEntries, 'audit entry', 'audit entries')}`,
          'Audit trail ends in': <pre className={styles.lines}>{auditHeads.join('\n')}</pre>,
          ...(problems.length > 0 && { Problems: <pre className={styles.lines}>{problems.join('\n')}</pre> }),
        }}
      />
    </>
  );
}

export function ProjectScreen(): ReactNode {
  const { folder } = useProject();
  const { hideNames } = usePrivacy();
  const [verified, setVerified] = useState<VerifyReport>();
  return (
    <Page
      title="Project"
      description={`One folder, which can be copied or moved while it is closed${hideNames ? '.' : `: ${folder}`}`}
    >
      <Section
        title="Backup"
        description="One file with every image, label and model. It holds patient data, so keep it as you keep the project."
        actions={
          <>
            <CommandButton id="restore">Restore…</CommandButton>
            <ActionButton variant="primary" run={backUp}>
              Back up…
            </ActionButton>
          </>
        }
      />
      <Section
        title="Integrity"
        description="Checks the store, each image's checksum, and the hash chain of the audit trail."
        actions={
          <>
            <ActionButton run={exportAudit}>Export the audit trail…</ActionButton>
            <ActionButton run={() => call('verifyProject').then(setVerified)}>Verify</ActionButton>
          </>
        }
      >
        {verified && <VerifyResult report={verified} />}
      </Section>
      <BundleSections />
      <PurgeSection />
    </Page>
  );
}
