import type { ComponentProps, ReactNode } from 'react';
import styles from './controls.module.css';
import { Hint } from './field.tsx';

interface NumberSettingProps extends Pick<ComponentProps<'input'>, 'min' | 'max' | 'step' | 'disabled'> {
  label: string;
  hint?: string;
  value: number;
  /** Called with a valid number, on Enter or on leaving the field. */
  onChange: (value: number) => void;
}

export function NumberSetting({ label, hint, value, onChange, ...limits }: NumberSettingProps): ReactNode {
  const commit = (input: HTMLInputElement): void => {
    if (!input.validity.valid) input.valueAsNumber = value;
    else if (input.valueAsNumber !== value) onChange(input.valueAsNumber);
  };
  return (
    <label className={styles.setting}>
      <span>
        {label}
        {hint && <Hint>{hint}</Hint>}
      </span>
      <input
        key={value}
        type="number"
        required
        defaultValue={value}
        onBlur={(event) => commit(event.target)}
        onKeyDown={({ key, currentTarget }) =>
          key === 'Enter' && currentTarget.reportValidity() && commit(currentTarget)
        }
        {...limits}
      />
    </label>
  );
}
