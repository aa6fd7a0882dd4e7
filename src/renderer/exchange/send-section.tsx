import { Send, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PacsSettings, Rule } from '#shared/contract/pacs.ts';
import { counted } from '#shared/counted.ts';
import { attempt, notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Button } from '../controls/button.tsx';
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
  const without = (rule: Omit<Rule, 'formats'>): Rule[] =>
    rules.filter((each) => each.peer !== rule.peer || each.results !== rule.results);
  const saveRules = (changed: Rule[]): void => void attempt(() => call('configurePacs', { rules: changed }));

  async function sendNow(): Promise<void> {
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
        <Button icon={Send} disabled={formats.length === 0} onClick={() => void attempt(sendNow)}>
          Send all now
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
    </Section>
  );
}
