import { type Command, Option } from 'commander';
import { ENGINE_KINDS, type EngineKind } from '#platform/engine-runtime.ts';
import { bundledFolder, cacheFolder } from '#platform/runtime-paths.ts';

export function addRuntimeCommands(program: Command): void {
  program
    .command('setup')
    .description('download the runtimes that are missing: TensorFlow, and Electron for the window')
    .action(async () => {
      const { setUpEngine, setUpWindow } = await import('#platform/setup/set-up.ts');
      await setUpEngine({ retry: true });
      await setUpWindow();
    });

  const runtime = program.command('runtime').description('carry TensorFlow to a machine with no network');

  runtime
    .command('pack')
    .description('download and build a runtime, and write it as one file')
    .addOption(new Option('--kind <kind>', 'what it runs on').choices(ENGINE_KINDS).default('cuda'))
    .requiredOption('--out <file>', 'the pack to write, a .tar.gz')
    .action(async ({ kind, out }: { kind: EngineKind; out: string }) => {
      const { writeRuntimePack } = await import('#platform/setup/runtime-pack.ts');
      await writeRuntimePack(kind, out);
    });

  runtime
    .command('install')
    .description('install a pack; it holds programs, so take only one that you trust')
    .argument('<file>')
    .option('--all-users', "put it in Pecline's own folder rather than in this user's cache")
    .action(async (file: string, { allUsers }: { allUsers?: boolean }) => {
      const { installRuntimePack } = await import('#platform/setup/runtime-pack.ts');
      const kind = await installRuntimePack(file, allUsers ? bundledFolder : cacheFolder);
      console.error(`TensorFlow for ${kind.toUpperCase()} is installed.`);
    });
}
