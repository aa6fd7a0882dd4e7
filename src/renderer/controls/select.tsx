import type { ComponentProps, ReactNode } from 'react';

interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T;
  /** The label of each value, in order. */
  options: Partial<Record<T, string>>;
  onChange: (value: T) => void;
}

export function Select<T extends string>({ options, onChange, ...rest }: SelectProps<T>): ReactNode {
  return (
    <select {...rest} onChange={(event) => onChange(event.target.value as T)}>
      {Object.entries<string | undefined>(options).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
