import { type ReactNode, useState } from 'react';
import { type Peer, peerSchema } from '#shared/contract/pacs.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Switch } from '../controls/switch.tsx';
import { checked } from './checked.ts';
import styles from './exchange.module.css';
import { TextField } from '../controls/text-field.tsx';
import { Problem, useAction } from '../controls/use-action.tsx';

interface PeerDialogProps {
  peers: Peer[];
  /** None to add one. */
  peer?: Peer;
  onClose: () => void;
}

export function PeerDialog({ peers, peer, onClose }: PeerDialogProps): ReactNode {
  const [form, setForm] = useState({
    name: '',
    aeTitle: '',
    host: '',
    tls: false,
    ...peer,
    port: String(peer?.port ?? 104),
  });
  const change = (part: Partial<typeof form>): void => setForm({ ...form, ...part });
  const saving = useAction(async () => {
    const saved = checked(peerSchema, { ...form, port: Number(form.port) });
    await call('configurePacs', {
      peers: peer ? peers.map((each) => (each.name === peer.name ? saved : each)) : [...peers, saved],
    });
    onClose();
  });

  return (
    <Dialog
      title={peer ? `Edit ${peer.name}` : 'Add a peer'}
      onClose={onClose}
      onSubmit={saving.run}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </>
      }
    >
      <div className={styles.fields}>
        {/* Rules and the queue know a peer by its name. */}
        <TextField
          label="Name"
          required
          disabled={Boolean(peer)}
          value={form.name}
          onChange={(name) => change({ name })}
        />
        <TextField
          label="AE title"
          required
          maxLength={16}
          value={form.aeTitle}
          onChange={(aeTitle) => change({ aeTitle })}
        />
        <TextField label="Host" required value={form.host} onChange={(host) => change({ host })} />
        <TextField
          label="Port"
          required
          type="number"
          value={form.port}
          onChange={(port) => change({ port })}
        />
      </div>
      <Switch
        label="Connect with TLS"
        hint="Needs the TLS files, under This workstation."
        checked={form.tls}
        onChange={(tls) => change({ tls })}
      />
      <Problem>{saving.problem}</Problem>
    </Dialog>
  );
}
