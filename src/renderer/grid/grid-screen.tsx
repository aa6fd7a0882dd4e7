import { EyeOff, Focus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '../commands/use-commands.ts';
import { CommandButton } from '../controls/command-button.tsx';
import { Select } from '../controls/select.tsx';
import { filtersWithCounts } from '../worklist/row-words.ts';
import { useWorklist } from '../worklist/worklist-store.ts';
import { GridPage } from './grid-page.tsx';
import { turnTo, useGrid } from './grid-store.ts';
import styles from './grid.module.css';

const SIZES = { large: '8 a page', medium: '12 a page', small: '24 a page' };

/** Many outlines at once, to look over or to sign together. */
export function GridScreen(): ReactNode {
  const counts = useWorklist((list) => list.counts);
  const { filter, size, offset, turn, isCloseUp, showsOutlines } = useGrid();
  useCommands('View', [
    {
      id: 'close-up',
      label: 'Zoom to the muscles',
      keys: ['z'],
      run: () => useGrid.setState({ isCloseUp: !isCloseUp }),
    },
    {
      id: 'hide-outlines',
      label: 'Hide the outlines',
      keys: ['l'],
      run: () => useGrid.setState({ showsOutlines: !showsOutlines }),
    },
  ]);

  return (
    <div className={styles.screen}>
      <div className={styles.bar}>
        <Select
          aria-label="Show"
          value={filter}
          options={filtersWithCounts(counts)}
          onChange={(chosen) => turnTo(0, { filter: chosen })}
        />
        <Select
          aria-label="Page size"
          value={size}
          options={SIZES}
          onChange={(chosen) => turnTo(offset, { size: chosen })}
        />
        <CommandButton id="close-up" icon={Focus} pressed={isCloseUp} />
        <CommandButton id="hide-outlines" icon={EyeOff} pressed={!showsOutlines} />
      </div>
      <GridPage key={turn} />
    </div>
  );
}
