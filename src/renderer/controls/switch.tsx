import type { ReactNode } from 'react';
import styles from './controls.module.css';
import { Hint } from './field.tsx';

interface SwitchProps {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps): ReactNode {
  return (
    <label className={styles.switch}>
      <span>
        {label}
        {hint && <Hint>{hint}</Hint>}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        aria-checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
    </label>
  );
}
