import { once } from 'node:events';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { electronArguments, electronPath } from '#platform/electron-runtime.ts';
import type { Bridge } from '#shared/contract/bridge.ts';
import type { CallAnswer, CallArgs, CallName } from '#shared/contract/calls.ts';
import { withDisplay } from '../../scripts/display.ts';

export interface LaunchOptions {
  /** Holds the user's settings and `projects/`. The same folder again is a restart. */
  home: string;
  /** As after `pecline` on the command line. */
  paths?: string[];
  /** A program that starts Electron with its own arguments. */
  executable?: string;
  switches?: string[];
  env?: Record<string, string>;
}

export interface AppWindow {
  app: ElectronApplication;
  page: Page;
  home: string;
  /** What the page has thrown or logged as an error, breaches of its content security policy included. */
  errors: string[];
  /** Calls main as the page does. */
  call: <Name extends CallName>(name: Name, args?: CallArgs<Name>) => Promise<CallAnswer<Name>>;
  /** Native dialogs cannot be driven, so this answers the next ones, in order. An empty list cancels. */
  answerDialogs: (...answers: (string | string[])[]) => Promise<void>;
  /** Quits as a user does. */
  close: () => Promise<void>;
  /** Ends main with no chance to tidy up. */
  kill: () => Promise<void>;
}

/** Starts the built app in real Electron, on a display of its own if there is none. */
export function launchWindow(options: LaunchOptions): Promise<AppWindow> {
  return new Promise((resolve, reject) => {
    withDisplay(async (display) => {
      const { home, paths = [], switches = [], env, executable = electronPath() } = options;
      const app = await _electron.launch({
        executablePath: executable,
        args: [
          `--user-data-dir=${join(home, 'settings')}`,
          ...switches,
          ...electronArguments(),
          '--',
          ...paths,
        ],
        env: { ...process.env, ...display, PECLINE_PROJECTS: join(home, 'projects'), ...env },
        timeout: 120_000,
      });
      const exited = once(app.process(), 'exit');
      resolve(drive(app, await app.firstWindow({ timeout: 120_000 }), home, exited));
      await exited;
    }).catch(reject);
  });
}

function drive(app: ElectronApplication, page: Page, home: string, exited: Promise<unknown>): AppWindow {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.setDefaultTimeout(60_000);
  const main = app.process();

  return {
    app,
    page,
    home,
    errors,
    async call(name, args) {
      await page.waitForURL('pecline://app/index.html');
      const outcome = await page.evaluate(
        (sent) => (globalThis as unknown as { pecline: Bridge }).pecline.call(sent.name, sent.args),
        { name: name as string, args: args as unknown },
      );
      if ('error' in outcome) throw new Error(outcome.error);
      return outcome.value as never;
    },
    answerDialogs: (...answers) =>
      app.evaluate(({ dialog }, queue) => {
        const answer = (): Promise<{ canceled: boolean; filePaths: string[]; filePath: string }> => {
          const filePaths = [queue.shift() ?? []].flat();
          return Promise.resolve({
            canceled: filePaths.length === 0,
            filePaths,
            filePath: filePaths[0] ?? '',
          });
        };
        Object.assign(dialog, { showOpenDialog: answer, showSaveDialog: answer });
      }, answers),
    async close() {
      if (main.exitCode === null && main.signalCode === null) await app.close();
      await exited;
    },
    async kill() {
      main.kill('SIGKILL');
      await exited;
    },
  };
}
