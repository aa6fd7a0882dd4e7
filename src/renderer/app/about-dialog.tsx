import type { ReactNode } from 'react';
import { description, version } from '../../../package.json';
import { Dialog } from '../controls/dialog.tsx';
import { Facts } from '../controls/facts.tsx';
import { Hint } from '../controls/field.tsx';
import { useSession } from './session.ts';

export const NOT_A_DEVICE = 'For research and annotation. Not a medical device, and not for diagnosis.';

export function AboutDialog({ onClose }: { onClose: () => void }): ReactNode {
  const engine = useSession((session) => session.engine);
  return (
    <Dialog title={`Pecline ${version}`} width={560} onClose={onClose}>
      <p>{description}</p>
      {engine.phase === 'ready' && (
        <Facts
          of={{
            Backend: engine.report.backend,
            Device: engine.report.device,
            Why: engine.report.why,
            Retraining: engine.report.canTrain ? 'Available' : 'Not on this backend',
            Model: engine.modelId,
          }}
        />
      )}
      {engine.phase === 'failed' && (
        <p>The engine has stopped: {engine.cause} You can still correct, draw and sign outlines.</p>
      )}
      <Hint>{NOT_A_DEVICE}</Hint>
    </Dialog>
  );
}
