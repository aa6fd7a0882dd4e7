import type { ReactNode } from 'react';
import type { Case } from '#shared/contract/case.ts';
import { Button } from '../../controls/button.tsx';
import { Keys } from '../../controls/keys.tsx';
import { studyOf } from '../study.ts';
import { Group } from './group.tsx';
import styles from './panel.module.css';

export function Study({ shown, onOpen }: { shown: Case; onOpen: (imageId: string) => void }): ReactNode {
  if (shown.siblings.length === 0) return null;
  return (
    <Group title="This study" aside={<Keys binding="v" />}>
      <div className={styles.study}>
        {studyOf(shown).map(({ id, facts, view }) => (
          <Button key={id} pressed={id === shown.id} onClick={() => onOpen(id)}>
            {[facts.laterality, view?.name].filter(Boolean).join(' ') || 'Image'}
          </Button>
        ))}
      </div>
    </Group>
  );
}
