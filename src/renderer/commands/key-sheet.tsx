import type { ReactNode } from 'react';
import { MENUS } from '#shared/contract/menu.ts';
import { Dialog } from '../controls/dialog.tsx';
import { Keys } from '../controls/keys.tsx';
import styles from './key-sheet.module.css';
import { useRegistry } from './registry.ts';

/** Every key that works on the current screen. */
export function KeySheet({ onClose }: { onClose: () => void }): ReactNode {
  const withKeys = useRegistry().filter(({ keys }) => keys?.length);
  const byMenu = Object.groupBy(withKeys, ({ menu }) => menu);
  return (
    <Dialog title="Keys" width={1080} onClose={onClose}>
      <div className={styles.sheet}>
        {MENUS.filter((menu) => byMenu[menu]).map((menu) => (
          <section key={menu}>
            <h3>{menu}</h3>
            <dl>
              {byMenu[menu]?.map(({ id, label, keys = [] }) => (
                <div key={id}>
                  <dt>{label.replace(/…$/, '')}</dt>
                  <dd>
                    <Keys binding={keys[0]} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
