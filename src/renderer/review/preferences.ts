import type { DOMAttributes } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { AdequacyRule } from '#shared/boundary/measures.ts';

export type Tool = 'pin' | 'draw' | 'tip' | 'nipple' | 'wall' | 'pan' | 'window';
export type Layer = 'boundary' | 'band' | 'heatmap' | 'alternatives' | 'readers' | 'nippleLine';

interface Preferences {
  adequacyRule: AdequacyRule;
  backToBack: boolean;
  layers: Record<Layer, boolean>;
}

/** How a reader likes the room set up. It outlasts the app. */
export const usePreferences = create(
  persist(
    (): Preferences => ({
      adequacyRule: 'nipple-level',
      backToBack: false,
      layers: {
        boundary: true,
        band: true,
        heatmap: false,
        alternatives: false,
        readers: true,
        nippleLine: true,
      },
    }),
    { name: 'reading-room' },
  ),
);

interface Hand {
  tool: Tool;
  overlaysHidden: boolean;
  /** The number of the alternative or read that is being pointed at. */
  previewed: number | null;
}

export const useHand = create<Hand>(() => ({ tool: 'pin', overlaysHidden: false, previewed: null }));

/** For a new case: nobody accepts a line that they cannot see, or sets a landmark with a click meant as a pin. */
export function readyHand(): void {
  const { tool } = useHand.getState();
  const setsLandmark = tool === 'tip' || tool === 'nipple' || tool === 'wall';
  useHand.setState({ tool: setsLandmark ? 'pin' : tool, overlaysHidden: false, previewed: null });
  if (!usePreferences.getState().layers.boundary) toggleLayer('boundary');
}

/** Props that preview an outline while they are pointed at or have the focus. */
export function previewing(number: number): DOMAttributes<Element> {
  const show = (): void => useHand.setState({ previewed: number });
  const hide = (): void => useHand.setState({ previewed: null });
  return { onPointerEnter: show, onPointerLeave: hide, onFocus: show, onBlur: hide };
}

export function toggleLayer(layer: Layer): void {
  usePreferences.setState(({ layers }) => ({ layers: { ...layers, [layer]: !layers[layer] } }));
  useHand.setState({ overlaysHidden: false });
}
