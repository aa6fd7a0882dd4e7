import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './scratch.ts';

const TOOLCHAIN = /^(node(js)?|npm|npx|(micro)?mamba|conda|g\+\+)$/;
const NOBODY = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];

const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** A link stays one: mounted again, /bin would show what is hidden in /usr/bin. */
const asItIs = (path) => [realpathSync(path) === path ? '--ro-bind' : '--symlink', realpathSync(path), path];

/**
 * A site's machine: an ordinary user, no network, and of this machine only its system folders, less any
 * Node, conda or compiler. `folder` is all that the two share; it is `/site` inside, and holds the home folder.
 */
export function offlineSite() {
  const folder = scratch();
  mkdirSync(join(folder, 'home'));
  for (const path of [folder, join(folder, 'home')]) chmodSync(path, 0o777);
  const system = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib64', '/sys'].filter(existsSync);
  const tools = readdirSync('/usr/bin').filter((name) => TOOLCHAIN.test(name));
  const display = process.env.XAUTHORITY ? ['--ro-bind', process.env.XAUTHORITY, '/tmp/xauthority'] : [];
  const enter = [
    process.getuid() === 0 ? NOBODY : [],
    ['bwrap', '--unshare-net', '--unshare-pid', '--die-with-parent', '--dev', '/dev', '--proc', '/proc'],
    system.flatMap(asItIs),
    ['--tmpfs', '/usr/local', '--tmpfs', '/tmp', '--ro-bind', '/tmp/.X11-unix', '/tmp/.X11-unix', ...display],
    tools.flatMap((name) => ['--ro-bind', '/dev/null', realpathSync(join('/usr/bin', name))]),
    ['--bind', folder, '/site', '--chdir', '/site', 'env', '-i', 'PATH=/usr/bin:/bin', 'HOME=/site/home'],
    [`DISPLAY=${process.env.DISPLAY}`, 'XAUTHORITY=/tmp/xauthority'],
  ].flat();
  /** A program that runs its arguments as a command on the site. */
  const shell = join(scratch(), 'on-site');
  writeFileSync(shell, `#!/bin/sh\nexec ${enter.map(quote).join(' ')} "$@"\n`, { mode: 0o755 });
  return { folder, shell };
}
