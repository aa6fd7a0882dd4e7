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
  PanelLeftDashed,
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
import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { CommandButton } from '../controls/command-button.tsx';
import { useDisplay } from '../viewer/display.ts';
import { WindowPresets } from '../viewer/window-presets.tsx';
import { useDesk } from './desk/desk.ts';
import { type Layer, type Tool, useHand, usePreferences } from './preferences.ts';
import styles from './review.module.css';

const TOOL_ICONS: [Tool, LucideIcon][] = [
  ['pin', MapPin],
  ['draw', Pencil],
  ['tip', CornerLeftDown],
  ['nipple', CircleDot],
  ['wall', PanelLeftDashed],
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

function OpenImagePresets(): ReactNode {
  return <WindowPresets imageId={useDesk(({ desk }) => desk?.shown.id ?? '')} />;
}

export const Toolbar = memo(function Toolbar(): ReactNode {
  const [tool, overlaysHidden] = useHand(useShallow((hand) => [hand.tool, hand.overlaysHidden] as const));
  const { layers, backToBack } = usePreferences();
  const [negative, magnifier, framesMuscle] = useDisplay(
    useShallow((display) => [display.negative, display.magnifier, display.framesMuscle]),
  );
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
      <CommandButton id="frame-muscle" icon={Focus} pressed={framesMuscle} />
      <CommandButton
        id="actual-size"
        variant="quiet"
        className={styles.ratio}
        aria-label="Actual pixels (1:1)"
      >
        1:1
      </CommandButton>
      <CommandButton id="magnifier" icon={Search} pressed={magnifier} />
      <CommandButton id="back-to-back" icon={Columns2} pressed={backToBack} />
      <hr />
      <OpenImagePresets />
      <CommandButton id="invert" icon={Contrast} pressed={negative} />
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
});
