import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { AdequacyRule } from '#shared/boundary/measures.ts';

export type Tool = 'pin' | 'draw' | 'tip' | 'nipple' | 'pan' | 'window';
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

export const useHand = create<{ tool: Tool; overlaysHidden: boolean }>(() => ({
  tool: 'pin',
  overlaysHidden: false,
}));

export function toggleLayer(layer: Layer): void {
  usePreferences.setState(({ layers }) => ({ layers: { ...layers, [layer]: !layers[layer] } }));
  useHand.setState({ overlaysHidden: false });
}
