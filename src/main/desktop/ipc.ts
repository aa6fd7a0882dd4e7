import { type BrowserWindow, ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { CHANNELS, type Outcome } from '#shared/contract/bridge.ts';
import { type CallName, calls } from '#shared/contract/calls.ts';
import { UserError } from '#shared/user-error.ts';
import { APP_ORIGIN } from './app-protocol.ts';
import { explainFailure } from './faults.ts';

export interface IpcHandlers {
  /** `args` has passed the call's schema. */
  answer: (name: CallName, args: unknown) => unknown;
  drop: (paths: string[]) => void;
}

function checkCall(name: unknown, args: unknown): asserts name is CallName {
  if (typeof name !== 'string' || !Object.hasOwn(calls, name)) throw new UserError('There is no such call.');
  const { error } = calls[name as CallName].args.safeParse(args);
  if (error) throw new UserError(`${name} was refused: ${z.prettifyError(error)}`);
}

/** Answers the contract's calls, for the window's own page alone. */
export function serveIpc(window: BrowserWindow, { answer, drop }: IpcHandlers): void {
  const isOurPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    !window.isDestroyed() &&
    senderFrame === window.webContents.mainFrame &&
    senderFrame.origin === APP_ORIGIN;

  ipcMain.handle(CHANNELS.call, async (event, name: unknown, args: unknown): Promise<Outcome> => {
    try {
      if (!isOurPage(event)) throw new UserError('Only the Pecline window may call.');
      checkCall(name, args);
      return { value: await answer(name, args) };
    } catch (error) {
      // Closing cuts off the calls in flight, which is no fault.
      return { error: window.isDestroyed() ? '' : explainFailure(error) };
    }
  });

  ipcMain.on(CHANNELS.drop, (event, payload: unknown) => {
    const { data: paths } = z.array(z.string()).nonempty().safeParse(payload);
    if (paths && isOurPage(event)) drop(paths);
  });
}
