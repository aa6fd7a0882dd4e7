import type { ReactNode } from 'react';
import { runCommand, useRegistry } from '../commands/registry.ts';
import { Button, type ButtonProps } from './button.tsx';
import { Tooltip } from './tooltip.tsx';

/** Runs the command `id`. With no children it is an icon, named by the command's label. */
export function CommandButton({ id, children, ...rest }: ButtonProps & { id: string }): ReactNode {
  const command = useRegistry((commands) => commands.findLast((each) => each.id === id));
  const isIcon = children === undefined;
  return (
    <Tooltip label={command?.label} binding={command?.keys?.[0]}>
      <Button
        variant={isIcon ? 'quiet' : 'plain'}
        aria-label={isIcon ? command?.label : undefined}
        disabled={!command || command.enabled === false}
        onClick={() => runCommand(id)}
        {...rest}
      >
        {children}
      </Button>
    </Tooltip>
  );
}
