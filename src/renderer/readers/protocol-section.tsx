import type { ReactNode } from 'react';
import { type Protocol, readCountSchema } from '#shared/contract/reader.ts';
import { attempt } from '../app/notices.ts';
import { useProject } from '../app/session.ts';
import { call } from '../bridge.ts';
import { NumberSetting } from '../controls/number-setting.tsx';
import { Section } from '../controls/page.tsx';
import { Switch } from '../controls/switch.tsx';
import { useIsLead } from './roles.ts';

const change = (changed: Partial<Protocol>): void => void attempt(() => call('setProtocol', changed));

export function ProtocolSection(): ReactNode {
  const { protocol } = useProject();
  const disabled = !useIsLead();
  return (
    <>
      <Section title="Reads">
        <NumberSetting
          label="Independent reads of each image"
          hint="Raise it at any time: images that then have too few go back on the other readers' lists."
          min={1}
          max={readCountSchema.maxValue ?? undefined}
          disabled={disabled}
          value={protocol.readsPerImage}
          onChange={(readsPerImage) => change({ readsPerImage })}
        />
        <Switch
          label="Read blind"
          hint="Nobody sees another reader's outline before signing their own."
          disabled={disabled}
          checked={protocol.blind}
          onChange={(blind) => change({ blind })}
        />
        <Switch
          label="Hide the model's outline too"
          hint="Readers draw from nothing. It is slower, and the only way to compare the model with unaided readers."
          disabled={disabled}
          checked={protocol.hideModel}
          onChange={(hideModel) => change({ hideModel })}
        />
      </Section>
      <Section
        title="Adjudication"
        description="Two reads past either limit are disputed, until a radiologist or a lead settles them."
      >
        <NumberSetting
          label="Least overlap (Dice)"
          min={0}
          max={1}
          step={0.01}
          disabled={disabled}
          value={protocol.minDice}
          onChange={(minDice) => change({ minDice })}
        />
        <NumberSetting
          label="Greatest mean distance (mm)"
          hint="For images with a pixel spacing."
          min={0.1}
          step={0.1}
          disabled={disabled}
          value={protocol.maxDistanceMm}
          onChange={(maxDistanceMm) => change({ maxDistanceMm })}
        />
      </Section>
    </>
  );
}
