import { Command, CommanderError } from 'commander';
import { isUserError } from '#shared/user-error.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { addBundleCommands } from './commands/bundles.ts';
import { addExchangeCommands } from './commands/exchange.ts';
import { addExperimentCommand } from './commands/experiment.ts';
import { addImageCommands } from './commands/images.ts';
import { addModelCommands } from './commands/models.ts';
import { addProjectCommands } from './commands/project.ts';
import { addReaderCommands } from './commands/readers.ts';
import { addRetrainingCommands } from './commands/retraining.ts';
import { addRuntimeCommands } from './commands/runtime.ts';
import { addWindowCommands } from './commands/window.ts';
import { EXIT_FAILED, EXIT_USAGE } from './report.ts';

const program = new Command('pecline')
  .description(`${manifest.description} For research and annotation; not a medical device.`)
  .version(manifest.version)
  .exitOverride();

addWindowCommands(program);
addModelCommands(program);
addExperimentCommand(program);
addImageCommands(program);
addProjectCommands(program);
addReaderCommands(program);
addRetrainingCommands(program);
addBundleCommands(program);
addExchangeCommands(program);
addRuntimeCommands(program);

try {
  await program.parseAsync(process.argv.slice(2), { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else if (isUserError(error) || (error instanceof Error && 'syscall' in error)) {
    console.error(`pecline: ${error.message}`);
    process.exitCode = EXIT_FAILED;
  } else {
    throw error;
  }
}
