import { dirname, join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { appRoot } from './app-paths.ts';
import { findRuntime, isPackaged, setupCommand } from './runtime-paths.ts';

function byPlatform(linux: string, windows: string, mac: string): string {
  return process.platform === 'win32' ? windows : process.platform === 'darwin' ? mac : linux;
}

export function electronPath(): string {
  // The installers' names are set in electron-builder.yml.
  if (isPackaged) return join(appRoot, '../..', byPlatform('pecline-window', 'Pecline.exe', 'MacOS/Pecline'));
  const runtime = findRuntime('electron');
  if (!runtime) throw new UserError(`The window's runtime is not installed; run \`${setupCommand}\`.`);
  return join(runtime, byPlatform('electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron'));
}

/** What `electronPath()` needs before the user's own arguments in order to open Pecline. */
export function electronArguments(): string[] {
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return isPackaged ? flags : [...flags, appRoot];
}

/** For `VK_ICD_FILENAMES`: Electron's software Vulkan driver, which runs WebGPU without a GPU. */
export function swiftShaderIcdPath(): string {
  return join(dirname(electronPath()), 'vk_swiftshader_icd.json');
}
