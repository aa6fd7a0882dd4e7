import { Send, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PacsSettings, Rule } from '#shared/contract/pacs.ts';
import { counted } from '#shared/counted.ts';
import { attempt, notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Field } from '../controls/field.tsx';
import { Row, Section } from '../controls/page.tsx';
import { Select } from '../controls/select.tsx';
import styles from './exchange.module.css';
import { useFormatChecks } from './format-checks.tsx';
import { usePeerChoice } from './peer-choice.tsx';

const RESULTS: Record<Rule['results'], string> = { signed: 'Final labels', unsigned: 'Unsigned predictions' };

export function SendSection({ settings: { peers, rules } }: { settings: PacsSettings }): ReactNode {
  const [peer, peerField] = usePeerChoice('Send to', peers);
  const [results, setResults] = useState<Rule['results']>('signed');
  const [formats, formatsField] = useFormatChecks();
  const [isConfirming, setConfirming] = useState(false);
  const without = (rule: Omit<Rule, 'formats'>): Rule[] =>
    rules.filter((each) => each.peer !== rule.peer || each.results !== rule.results);
  const saveRules = (changed: Rule[]): void => void attempt(() => call('configurePacs', { rules: changed }));

  async function sendNow(): Promise<void> {
    setConfirming(false);
    const queued = await call('sendResults', { peer, formats, results });
    notify(
      queued > 0
        ? `Queued ${counted(queued, 'object')} for ${peer}.`
        : 'There are no such results for images that came as DICOM.',
    );
  }

  return (
    <Section
      title="Send results"
      description="They join the patient's study, marked as research output and with who made them."
    >
      <Row>
        <Field label="Results">
          <Select value={results} options={RESULTS} onChange={setResults} />
        </Field>
        {peerField}
        {formatsField}
      </Row>
      <Row>
        <Button icon={Send} disabled={formats.length === 0} onClick={() => setConfirming(true)}>
          Send all now…
        </Button>
        <Button
          disabled={formats.length === 0}
          onClick={() => saveRules([...without({ peer, results }), { peer, results, formats }])}
        >
          Send each new one from now on
        </Button>
      </Row>
      {rules.length > 0 && (
        <table aria-label="Rules">
          <tbody>
            {rules.map((rule) => (
              <tr key={`${rule.results} ${rule.peer}`}>
                <td>
                  {RESULTS[rule.results]} go to {rule.peer} as {rule.formats.join(', ').toUpperCase()}
                </td>
                <td className={styles.actions}>
                  <Button
                    variant="quiet"
                    icon={Trash2}
                    aria-label="Remove the rule"
                    onClick={() => saveRules(without(rule))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {isConfirming && (
        <Dialog
          title={`Send all ${RESULTS[results].toLowerCase()} to ${peer}?`}
          onClose={() => setConfirming(false)}
          onSubmit={() => void attempt(sendNow)}
          actions={
            <>
              <Button onClick={() => setConfirming(false)}>Cancel</Button>
              <Button type="submit" variant="primary">
                Send
              </Button>
            </>
          }
        >
          <p>They join the patients' studies there, and cannot be called back from here.</p>
        </Dialog>
      )}
    </Section>
  );
}
