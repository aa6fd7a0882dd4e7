import { Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { RetrainingProgress, RetrainingState } from '#shared/contract/models.ts';
import { counted } from '#shared/counted.ts';
import { call } from '../bridge.ts';
import { useCommands } from '../commands/use-commands.ts';
import { ActionButton } from '../controls/action-button.tsx';
import { CommandButton } from '../controls/command-button.tsx';
import { Section } from '../controls/page.tsx';
import { Select } from '../controls/select.tsx';
import { Chart } from './chart.tsx';
import styles from './models.module.css';
import { refreshRetraining, startRetraining, useRetraining } from './retraining-store.ts';
import { percent, progressWords } from './words.ts';

const MINUTES = {
  auto: 'As long as the labels need',
  '2 min': 'Up to 2 minutes',
  '10 min': 'Up to 10 minutes',
  '60 min': 'Up to 1 hour',
};
const COLOURS = ['--accent', '--signed', '--doubt', '--text'];

function describe(now: RetrainingState): string {
  switch (now.state) {
    case 'running':
      return `${progressWords(now.progress)}. You can go on reading.`;
    case 'running-elsewhere':
      return 'Another Pecline is retraining on this project. Its model will appear here.';
    case 'interrupted':
      return `A run was interrupted with ${percent(now.done)} of its training saved.`;
    case 'idle': {
      const gathered = `${counted(now.newCorrections, 'new correction')} to learn from`;
      return `${gathered}${now.suggested ? ', which is enough to retrain' : ''}. A new model takes over only if it proves better.`;
    }
  }
}

function LiveRun({ progress: { done, curves } }: { progress: RetrainingProgress }): ReactNode {
  const lines = curves.map((curve, i) => ({ ...curve, colour: COLOURS[i % COLOURS.length] }));
  return (
    <>
      <progress className={styles.bar} aria-label="Progress" value={done} />
      <Chart title="Training loss" x="Share of its training" y="Loss" freeY height={200} lines={lines} />
    </>
  );
}

export function RetrainingSection({ isLead }: { isLead: boolean }): ReactNode {
  const now = useRetraining();
  const [length, setLength] = useState<keyof typeof MINUTES>('auto');
  const state = now?.state;
  useEffect(() => void refreshRetraining(), []);
  useCommands('File', [
    {
      id: 'retrain',
      label: state === 'interrupted' ? 'Resume retraining' : 'Retrain the model',
      keys: ['$mod+Enter'],
      enabled: isLead && (state === 'idle' || state === 'interrupted'),
      run: () =>
        startRetraining(state === 'idle' && length !== 'auto' ? { minutes: Number.parseInt(length) } : {}),
    },
  ]);
  if (!now) return null;

  const actions = (
    <>
      {state === 'idle' && <Select aria-label="Time" value={length} options={MINUTES} onChange={setLength} />}
      {(state === 'running' || state === 'interrupted') && (
        <ActionButton run={() => call('cancelRetraining')}>
          {state === 'running' ? 'Cancel' : 'Discard'}
        </ActionButton>
      )}
      {(state === 'idle' || state === 'interrupted') && (
        <CommandButton id="retrain" variant="primary" icon={Play}>
          {state === 'idle' ? 'Retrain' : 'Resume'}
        </CommandButton>
      )}
    </>
  );
  return (
    <Section title="Retraining" description={describe(now)} actions={isLead && actions}>
      {now.state === 'running' && <LiveRun progress={now.progress} />}
    </Section>
  );
}
