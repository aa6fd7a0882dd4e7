import { ImageDown } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { EmptyState } from '../controls/empty-state.tsx';
import styles from './app.module.css';

/** Shows that the window takes files. The preload passes the drop to main; the page never learns the paths. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDragOver = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(true);
    };
    window.addEventListener('dragover', onDragOver, listening);
    window.addEventListener('dragleave', (event) => event.relatedTarget ?? setOver(false), listening);
    window.addEventListener('drop', () => setOver(false), listening);
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className={styles.dropTarget}>
      <EmptyState icon={ImageDown} title="Drop to import">
        Mammograms, folders, zip files, a bundle or a project. Your files are copied, and never changed.
      </EmptyState>
    </div>
  );
}
