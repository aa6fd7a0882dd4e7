// Makes the installers of the platform that it runs on, in dist/.
// --dir makes only the unpacked folder; --level is xz's, from 0 (quick) to 9 (small).
import { rm } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { build, DIR_TARGET, Platform } from 'electron-builder';
import { step } from '#platform/setup/step.ts';
import { findRuntime } from '#platform/runtime-paths.ts';
import { bundleEngine } from './bundle-engine.ts';
import { packLinux } from './linux-packages.ts';
import { writeNotices } from './notices.ts';

const { values } = parseArgs({
  options: { dir: { type: 'boolean' }, level: { type: 'string', default: '1' } },
});
const isLinux = process.platform === 'linux';

await rm('dist', { recursive: true, force: true });
await build({
  targets: Platform.current().createTarget(values.dir ? DIR_TARGET : null),
  config: {
    electronDist: findRuntime('electron'),
    async afterPack({ appOutDir, packager }) {
      const resources = packager.getResourcesDir(appOutDir);
      await rm(`${resources}/default_app.asar`, { force: true });
      await writeNotices(`${resources}/app`, `${isLinux ? appOutDir : resources}/THIRD-PARTY-NOTICES.md`);
      if (isLinux) await step('Engine runtime', () => bundleEngine(`${resources}/app/runtimes`));
    },
  },
});
if (isLinux && !values.dir) await packLinux('dist/linux-unpacked', values.level);
