import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PacsSettings, Peer } from '#shared/contract/pacs.ts';
import { attempt, notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/page.tsx';
import styles from './exchange.module.css';
import { PeerDialog } from './peer-dialog.tsx';

export function PeersSection({ settings: { peers } }: { settings: PacsSettings }): ReactNode {
  const [editing, setEditing] = useState<Peer | 'new'>();

  async function test({ name }: Peer): Promise<void> {
    await call('echoPeer', { peer: name });
    notify(`${name} answered.`);
  }
  const remove = (peer: Peer): Promise<void> =>
    call('configurePacs', { peers: peers.filter((each) => each !== peer) });

  return (
    <Section
      title="Peers"
      description="The archives and modalities that this workstation may talk to. Their administrator has the details."
      actions={
        <Button
          icon={Plus}
          variant={peers.length > 0 ? 'plain' : 'primary'}
          onClick={() => setEditing('new')}
        >
          Add a peer
        </Button>
      }
    >
      {peers.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th>AE title</th>
              <th colSpan={2}>Address</th>
            </tr>
          </thead>
          <tbody>
            {peers.map((peer) => (
              <tr key={peer.name}>
                <td>{peer.name}</td>
                <td>{peer.aeTitle}</td>
                <td>
                  {peer.host}:{peer.port} {peer.tls && <Badge tone="signed">TLS</Badge>}
                </td>
                <td className={styles.actions}>
                  <Button onClick={() => void attempt(() => test(peer))}>Test</Button>
                  <Button
                    variant="quiet"
                    icon={Pencil}
                    aria-label={`Edit ${peer.name}`}
                    onClick={() => setEditing(peer)}
                  />
                  <Button
                    variant="quiet"
                    icon={Trash2}
                    aria-label={`Remove ${peer.name}`}
                    onClick={() => void attempt(() => remove(peer))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {editing && (
        <PeerDialog
          peers={peers}
          peer={editing === 'new' ? undefined : editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}
