import type { ComponentProps, ReactNode } from 'react';
import { Field } from './field.tsx';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: string;
  onChange: (value: string) => void;
}

export function TextField({ label, hint, onChange, ...rest }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <input spellCheck={false} {...rest} onChange={(event) => onChange(event.target.value)} />
    </Field>
  );
}
