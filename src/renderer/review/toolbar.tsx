import {
  CircleDot,
  Columns2,
  Contrast,
  CornerLeftDown,
  EyeOff,
  Flame,
  Focus,
  Hand,
  Layers,
  type LucideIcon,
  MapPin,
  Maximize,
  Pencil,
  Redo2,
  Ruler,
  Search,
  Spline,
  SunMedium,
  Undo2,
  Users,
  Waves,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../controls/command-button.tsx';
import { useDisplay } from '../viewer/use-view.ts';
import { type Layer, type Tool, useHand, usePreferences } from './preferences.ts';
import styles from './review.module.css';

const TOOL_ICONS: [Tool, LucideIcon][] = [
  ['pin', MapPin],
  ['draw', Pencil],
  ['tip', CornerLeftDown],
  ['nipple', CircleDot],
  ['pan', Hand],
  ['window', SunMedium],
];

const LAYER_ICONS: [Layer, LucideIcon][] = [
  ['boundary', Spline],
  ['band', Waves],
  ['heatmap', Flame],
  ['alternatives', Layers],
  ['readers', Users],
  ['nippleLine', Ruler],
];

export function Toolbar(): ReactNode {
  const { tool, overlaysHidden } = useHand();
  const { layers, backToBack } = usePreferences();
  const { negative, magnifier } = useDisplay();
  return (
    <div className={styles.toolbar} role="toolbar" aria-label="Reading tools">
      {TOOL_ICONS.map(([each, icon]) => (
        <CommandButton key={each} id={`tool-${each}`} icon={icon} pressed={each === tool} />
      ))}
      <hr />
      <CommandButton id="undo" icon={Undo2} />
      <CommandButton id="redo" icon={Redo2} />
      <hr />
      <CommandButton id="fit" icon={Maximize} />
      <CommandButton id="frame-muscle" icon={Focus} />
      <CommandButton
        id="actual-size"
        variant="quiet"
        className={styles.ratio}
        aria-label="Actual pixels (1:1)"
      >
        1:1
      </CommandButton>
      <CommandButton id="magnifier" icon={Search} pressed={magnifier} />
      <CommandButton id="invert" icon={Contrast} pressed={negative} />
      <CommandButton id="back-to-back" icon={Columns2} pressed={backToBack} />
      <hr />
      {LAYER_ICONS.map(([layer, icon]) => (
        <CommandButton
          key={layer}
          id={`layer-${layer}`}
          icon={icon}
          pressed={layers[layer] && !overlaysHidden}
        />
      ))}
      <CommandButton id="hide-overlays" icon={EyeOff} pressed={overlaysHidden} />
    </div>
  );
}
