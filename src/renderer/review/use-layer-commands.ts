import { useCommands } from '../commands/use-commands.ts';
import { type Layer, toggleLayer, useHand } from './preferences.ts';

const LAYERS: Record<Layer, [label: string, key: string]> = {
  boundary: ['Show the boundary', 'l'],
  band: ['Show the 95% band', 'b'],
  heatmap: ['Show the heatmap', 'e'],
  alternatives: ['Show the alternatives', 'a'],
  readers: ['Show other readers’ outlines', 'o'],
  nippleLine: ['Show the posterior nipple line', 'q'],
};

export function useLayerCommands(): void {
  useCommands('View', [
    {
      id: 'hide-overlays',
      label: 'Hide all overlays',
      keys: ['Space'],
      run: () => useHand.setState(({ overlaysHidden }) => ({ overlaysHidden: !overlaysHidden })),
    },
    ...Object.entries(LAYERS).map(([layer, [label, key]]) => ({
      id: `layer-${layer}`,
      label,
      keys: [key],
      run: () => toggleLayer(layer as Layer),
    })),
  ]);
}
