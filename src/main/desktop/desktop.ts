import type { BrowserWindow } from 'electron';
import {
  type CallArgs,
  type CallName,
  type CallResult,
  type WorkstationCall,
  workstationCalls,
} from '#shared/contract/calls.ts';
import type { CallSpec } from '#shared/contract/calls/call.ts';
import type { DesktopCall } from '#shared/contract/calls/desktop.ts';
import type { MenuItem } from '#shared/contract/menu.ts';
import type { ProjectSummary } from '#shared/contract/project.ts';
import { UserError } from '#shared/user-error.ts';
import { importPhantoms } from '#workstation/import/import-phantoms.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { askForPaths } from './dialogs.ts';
import { explainFailure, onStrayFault } from './faults.ts';
import { serveIpc } from './ipc.ts';
import { showMenus } from './menu.ts';
import { addToProject, type Destination, openProjectFor } from './open-paths.ts';
import { phantomProjectFolder } from './project-folders.ts';
import { forgetProject, recentProjects, rememberProject } from './recent-projects.ts';
import { openWindow, type SendEvent } from './window.ts';

type Handlers = {
  [Name in DesktopCall]: (args: CallArgs<Name>) => CallResult<Name> | Promise<CallResult<Name>>;
};

/** Joins the window to the workstation. */
export class Desktop {
  readonly window: BrowserWindow;
  readonly #send: SendEvent;
  readonly #station: Workstation;
  /** Calls wait for a project that is being opened, so that the welcome screen never flashes before it. */
  #opening: Promise<unknown> = Promise.resolve();

  constructor(station: Workstation) {
    const { window, send } = openWindow();
    this.window = window;
    this.#send = send;
    this.#station = station;

    station.subscribe((name, payload) => {
      if (name === 'projectChanged' && payload) rememberProject(payload as ProjectSummary);
      send(name, payload as never);
    });
    onStrayFault((message) => send('failed', message));
    serveIpc(window, {
      answer: (name, args) => this.#opening.then(() => this.#answer(name, args)),
      drop: (paths) => this.open(paths, 'open-project'),
    });
  }

  /** Opens a project, or images and bundles. The window is told how it ends. */
  open(paths: string[], into: Destination): void {
    const opening = this.#opening.then(() => openProjectFor(this.#station, paths, into));
    this.#opening = opening.catch(() => undefined);
    opening
      .then((rest) => addToProject(this.#station, this.#send, rest))
      .catch((error: unknown) => this.#send('failed', explainFailure(error)));
  }

  async #answer(name: CallName, args: unknown): Promise<unknown> {
    if (!(name in workstationCalls)) return this.#handlers[name as DesktopCall](args as never);
    const { asks = [] }: CallSpec = workstationCalls[name as WorkstationCall];
    const paths = await askForPaths(this.window, asks);
    return paths && this.#station.call(name as WorkstationCall, args as never, paths);
  }

  readonly #handlers: Handlers = {
    chooseImages: async ({ from, into }) => {
      const kind = from === 'folder' ? 'sources' : 'files';
      const paths = await askForPaths(this.window, [{ kind, title: 'Choose mammograms' }]);
      if (paths) this.open(paths, into);
    },
    openPhantoms: async () => {
      await this.#station.call('createProject', undefined, [phantomProjectFolder]);
      await importPhantoms(this.#station);
    },
    recentProjects,
    openRecent: async ({ id }) => {
      const project = recentProjects().find((each) => each.id === id);
      if (!project) throw new UserError('That project has been moved or deleted.');
      await this.#station.call('openProject', undefined, [project.folder]);
    },
    forgetRecent: ({ id }) => {
      forgetProject(id);
      return recentProjects();
    },
    showMenus: (commands) => this.#showMenus(commands),
  };

  #showMenus(commands: MenuItem[]): void {
    showMenus({
      commands,
      runCommand: (id) => this.#send('menuChosen', id),
      recentProjects: recentProjects().map(({ name, folder }) => ({
        name,
        folder,
        open: () => this.open([folder], 'own-project'),
      })),
    });
  }
}
