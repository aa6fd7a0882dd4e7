import { Pencil, UserRoundPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useProject } from '../app/session.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Page, Section } from '../controls/page.tsx';
import { ProtocolSection } from './protocol-section.tsx';
import { ReaderDialog, type ReaderForm } from './reader-dialog.tsx';
import styles from './readers.module.css';
import { ATTRIBUTION_NOTE, ROLE_NAMES, useIsLead } from './roles.ts';

export function ReadersScreen(): ReactNode {
  const { reader: current, readers } = useProject();
  const isLead = useIsLead();
  const [editing, setEditing] = useState<ReaderForm | null>(null);

  const add = (
    <Button
      icon={UserRoundPlus}
      disabled={!isLead}
      onClick={() => setEditing({ name: '', role: 'annotator' })}
    >
      Add a reader
    </Button>
  );
  return (
    <Page
      title="Readers"
      description={isLead ? ATTRIBUTION_NOTE : `${ATTRIBUTION_NOTE} Only a lead can change this page.`}
    >
      <Section
        title="People"
        description="An annotator reads. A radiologist also adjudicates. A lead also manages the project."
        actions={add}
      >
        <table className={styles.people}>
          <tbody>
            {readers.map(({ id, name, role }) => (
              <tr key={id}>
                <td>
                  {name} {id === current.id && <Badge tone="accent">Reading now</Badge>}
                </td>
                <td>{ROLE_NAMES[role]}</td>
                <td>
                  <Button
                    variant="quiet"
                    icon={Pencil}
                    aria-label={`Edit ${name}`}
                    disabled={!isLead}
                    onClick={() => setEditing({ id, name, role })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      <ProtocolSection />
      {editing && <ReaderDialog initial={editing} onClose={() => setEditing(null)} />}
    </Page>
  );
}
