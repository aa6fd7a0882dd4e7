import type { ReactNode } from 'react';
import { keyCaps } from '../commands/key-names.ts';
import styles from './controls.module.css';

/** A key binding, drawn as key caps. */
export function Keys({ binding }: { binding: string }): ReactNode {
  return (
    <span className={styles.keys}>
      {keyCaps(binding).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}
