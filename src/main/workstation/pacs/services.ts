import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { PacsSettings } from '#shared/contract/pacs.ts';
import { messageOf } from '#shared/user-error.ts';
import type { Workstation } from '../workstation.ts';
import { ActivityLog } from './activity.ts';
import { isPaused, linkTo, settingsOf } from './settings.ts';
import { WatchedFolder } from './watched-folder.ts';

/** How soon new settings, and results that this or another process queued, are noticed. */
const POLL_MS = 500;
const LISTEN_AGAIN_MS = 3000;
/** Also how long a file must stay unchanged. */
const LOOK_MS = 2000;
/** A large folder is looked at less often, so that looking takes at most this share of the time. */
const LOOKING_SHARE = 1 / 10;

/** Resolves early on an abort. */
const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  setTimeout(ms, undefined, { signal }).catch(() => {});

/** What goes on by itself for an open project: listening, watching and sending, each only if its settings say so. */
export class PacsServices {
  listening = false;
  watching = false;
  readonly activity: ActivityLog;
  readonly #station: Workstation;
  readonly #closing = new AbortController();
  #running?: Promise<void>;

  constructor(station: Workstation) {
    this.#station = station;
    this.activity = new ActivityLog((entry) => {
      station.events.emit('pacsActivity', entry);
      this.announce();
    });
    station.beforeProjectCloses(async () => {
      this.#closing.abort();
      await Promise.all([station.tasks.cancel('import'), this.#running]);
    });
  }

  /** Aborts when the project closes. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  start(): void {
    this.#running ??= this.#repeat(this.signal, POLL_MS, () => this.#runUntilSettingsChange());
  }

  /** Gives the services their time to take up settings that were saved a moment ago. */
  async willListen(): Promise<boolean> {
    const deadline = performance.now() + LISTEN_AGAIN_MS;
    const isDue = this.#running && settingsOf(this.#station.project).listener;
    while (isDue && !this.listening && !this.signal.aborted && performance.now() < deadline)
      await pause(POLL_MS / 10, this.signal);
    return this.listening;
  }

  announce(): void {
    this.#station.events.emitPaced('pacsChanged', undefined);
  }

  async #runUntilSettingsChange(): Promise<void> {
    const { project } = this.#station;
    const fingerprint = (): string =>
      JSON.stringify([{ ...settingsOf(project), rules: null }, isPaused(project)]);
    const [settings, atStart] = [settingsOf(project), fingerprint()];
    const current = new AbortController();
    const jobs = isPaused(project) ? [] : this.#jobsFor(settings, current.signal);
    this.announce();
    try {
      while (!this.signal.aborted && fingerprint() === atStart) await pause(POLL_MS, this.signal);
    } finally {
      current.abort();
      await Promise.all(jobs);
    }
  }

  #jobsFor(settings: PacsSettings, signal: AbortSignal): Promise<void>[] {
    const { peers, listener, watchedFolder } = settings;
    return [
      ...peers.map(({ name }) => this.#repeat(signal, POLL_MS, () => this.#send(settings, name, signal))),
      ...(listener ? [this.#repeat(signal, LISTEN_AGAIN_MS, () => this.#listen(settings, signal))] : []),
      ...(watchedFolder ? [this.#watch(watchedFolder, signal)] : []),
    ];
  }

  async #listen(settings: PacsSettings, signal: AbortSignal): Promise<void> {
    const { startReceiving } = await import('./receive.ts');
    const stop = await startReceiving(this.#station, settings);
    this.listening = true;
    this.activity.note(`Listening as ${settings.aeTitle} on port ${settings.listener?.port}.`);
    if (!signal.aborted) await once(signal, 'abort');
    this.listening = false;
    await stop();
  }

  async #watch(folder: string, signal: AbortSignal): Promise<void> {
    const watched = new WatchedFolder(this.#station, folder);
    await this.#repeat(signal, LOOK_MS, async () => {
      const start = performance.now();
      const files = await watched.look().catch((error: unknown) => {
        this.watching = false;
        throw error;
      });
      const lookMs = performance.now() - start;
      if (!this.watching) this.announce();
      this.watching = true;
      if (files.size > 0 && !signal.aborted) await watched.take(files);
      await pause(lookMs / LOOKING_SHARE, signal);
    });
    this.watching = false;
  }

  async #send(settings: PacsSettings, peer: string, signal: AbortSignal): Promise<void> {
    if (!this.#station.project.sends.hasDue(peer)) return;
    const { sendDue } = await import('./outbox.ts');
    await sendDue(this.#station, await linkTo(settings, peer, signal));
  }

  /** A step that fails is told of, and tried again. */
  async #repeat(signal: AbortSignal, restMs: number, step: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      await step().catch((error: unknown) => signal.aborted || this.activity.problem(messageOf(error)));
      await pause(restMs, signal);
    }
  }
}
