// Runs under any Node from 20, and brings the command line up under one that is new enough.
import module from 'node:module';
import { join } from 'node:path';
import { handOver } from '#platform/hand-over.ts';
import { findNode } from '#platform/node-runtime.ts';
import { cacheFolder } from '#platform/runtime-paths.ts';
import { messageOf } from '#shared/user-error.ts';

/** An npm package has had no set-up before its first run. */
async function installNode(): Promise<string> {
  console.error(
    `First run under Node ${process.versions.node}: installing Pecline's runtimes in ${cacheFolder}.`,
  );
  const { setUpEngine } = await import('#platform/setup/set-up.ts');
  return setUpEngine({ retry: false }).catch((error: unknown) => {
    console.error(`pecline: ${messageOf(error)}`);
    process.exit(1);
  });
}

/** The launcher cannot pass on a SIGKILL, but the channel to it closes. */
function endWithLauncher(): void {
  if (!process.env.PECLINE_RESTARTED) return;
  delete process.env.PECLINE_RESTARTED;
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
}

// Through the environment, the engine and the decoding threads share the cache.
process.env.NODE_COMPILE_CACHE ??= join(cacheFolder, 'compiled');

const node = findNode() ?? (await installNode());
if (node === process.execPath) {
  endWithLauncher();
  module.enableCompileCache();
  await import('./main.ts');
} else {
  process.exitCode = await handOver(node, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, PECLINE_RESTARTED: '1' },
  });
}
