import { type ReactNode, useState } from 'react';
import { aeTitleSchema, DEFAULT_PORT, listenerSchema, type PacsState } from '#shared/contract/pacs.ts';
import { attempt } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Row, Section } from '../controls/page.tsx';
import { Switch } from '../controls/switch.tsx';
import { checked } from './checked.ts';
import styles from './exchange.module.css';
import { TextField } from '../controls/text-field.tsx';
import { Problem, useAction } from '../controls/use-action.tsx';

export function ReceiveSection({ state: { settings, listening } }: { state: PacsState }): ReactNode {
  const [form, setForm] = useState({
    aeTitle: settings.aeTitle,
    isOn: settings.listener !== null,
    host: '0.0.0.0',
    tls: false,
    ...settings.listener,
    port: String(settings.listener?.port ?? DEFAULT_PORT),
  });
  const [isChanged, setChanged] = useState(false);
  function change(part: Partial<typeof form>): void {
    setForm({ ...form, ...part });
    setChanged(true);
  }
  const saving = useAction(async () => {
    const { aeTitle, isOn, host, port, tls } = form;
    const listener = isOn ? checked(listenerSchema, { host, port: Number(port), tls }) : null;
    await call('configurePacs', { aeTitle: checked(aeTitleSchema, aeTitle), listener });
    setChanged(false);
  });

  return (
    <Section
      title="This workstation"
      description="A peer's administrator needs this AE title, the port, and this machine's address."
      actions={
        <Badge tone={listening ? 'signed' : 'neutral'}>{listening ? 'Listening' : 'Not listening'}</Badge>
      }
    >
      <Switch
        label="Receive images from the peers"
        hint="They are imported and segmented as they come. Retrieving needs this too."
        checked={form.isOn}
        onChange={(isOn) => change({ isOn })}
      />
      <div className={styles.fields}>
        <TextField
          label="Own AE title"
          maxLength={16}
          value={form.aeTitle}
          onChange={(aeTitle) => change({ aeTitle })}
        />
        <TextField
          label="Listen on"
          hint="0.0.0.0 is every address of this machine"
          disabled={!form.isOn}
          value={form.host}
          onChange={(host) => change({ host })}
        />
        <TextField
          label="Own port"
          type="number"
          disabled={!form.isOn}
          value={form.port}
          onChange={(port) => change({ port })}
        />
      </div>
      <Switch
        label="Require TLS of senders"
        hint={settings.tlsFiles ? `With ${settings.tlsFiles.certificate}` : 'Choose the TLS files first.'}
        checked={form.tls}
        disabled={!form.isOn || !settings.tlsFiles}
        onChange={(tls) => change({ tls })}
      />
      <Row>
        <Button
          variant={isChanged ? 'primary' : 'plain'}
          disabled={saving.isBusy || !isChanged}
          onClick={saving.run}
        >
          Apply
        </Button>
        <Button variant="quiet" onClick={() => void attempt(() => call('chooseTlsFiles'))}>
          Choose TLS files…
        </Button>
      </Row>
      <Problem>{saving.problem}</Problem>
    </Section>
  );
}
