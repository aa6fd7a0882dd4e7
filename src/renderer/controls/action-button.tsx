import { type ReactNode, useTransition } from 'react';
import { attempt } from '../app/notices.ts';
import { Button, type ButtonProps } from './button.tsx';

/** Runs something slow, cannot be pressed again meanwhile, and shows a failure as a notice. */
export function ActionButton({ run, disabled, ...rest }: ButtonProps & { run: () => unknown }): ReactNode {
  const [isBusy, start] = useTransition();
  const onClick = (): void =>
    start(async () => {
      await attempt(run);
    });
  return <Button disabled={disabled || isBusy} aria-busy={isBusy} onClick={onClick} {...rest} />;
}
