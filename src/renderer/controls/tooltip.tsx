import { Tooltip as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './controls.module.css';
import { Keys } from './keys.tsx';

interface TooltipProps {
  label: ReactNode;
  binding?: string;
  side?: 'top' | 'right' | 'bottom' | 'left';
  children: ReactElement;
}

export function Tooltip({ label, binding, side = 'bottom', children }: TooltipProps): ReactNode {
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content className={styles.tooltip} side={side} sideOffset={6} collisionPadding={8}>
          {label}
          {binding && <Keys binding={binding} />}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
