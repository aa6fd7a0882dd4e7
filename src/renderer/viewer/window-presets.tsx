import type { ReactNode } from 'react';
import { Select } from '../controls/select.tsx';
import { Tooltip } from '../controls/tooltip.tsx';
import { changeWindow, useDisplay } from './display.ts';
import { usePyramids } from './pyramid.ts';
import styles from './viewer.module.css';
import { AS_STORED } from './window-setting.ts';

const ADJUSTED = 'adjusted';

/** The windows and VOI LUTs that an image's file brings. Choosing one also undoes any drag. */
export function WindowPresets({ imageId }: { imageId: string }): ReactNode {
  const presets = usePyramids((pyramids) => pyramids.get(imageId)?.presets);
  const preset = useDisplay(({ window }) => window.preset) % (presets?.length ?? 1);
  const isAdjusted = useDisplay(({ window }) => window.brightening !== 0 || window.widening !== 1);
  const names = Object.fromEntries(presets?.map(({ name }, index) => [String(index), name]) ?? []);
  return (
    <Tooltip label="The file’s windows" binding="Shift+w">
      <Select
        className={styles.presets}
        aria-label="Window"
        value={isAdjusted ? ADJUSTED : String(preset)}
        options={isAdjusted ? { ...names, [ADJUSTED]: 'Adjusted' } : names}
        onChange={(chosen) => changeWindow(() => ({ ...AS_STORED, preset: Number(chosen) }))}
      />
    </Tooltip>
  );
}
