import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './button.module.css';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'plain', icon: Icon, pressed, className = '', children, ...rest } = props;
  return (
    <button
      type="button"
      className={`${styles.button} ${className}`}
      data-variant={variant}
      data-icon-only={children === undefined}
      aria-pressed={pressed}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
