import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { electronArguments, electronPath } from '#platform/electron-runtime.ts';
import { handOver } from '#platform/hand-over.ts';
import { UserError } from '#shared/user-error.ts';

export function addWindowCommands(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the workstation, on a project or on images (the default command)')
    .argument('[path...]', 'a project, or files and folders of images')
    .action(async (paths: string[]) => {
      const missing = paths.find((path) => !existsSync(path));
      if (missing)
        program.error(`pecline: '${missing}' is neither a command nor a path; see pecline --help.`);

      const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
      if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
        throw new UserError(
          'There is no display to open the window on. For what works without one, see pecline --help.',
        );
      }
      process.exitCode = await handOver(electronPath(), [...electronArguments(), '--', ...paths], { env });
    });
}
