import { hostname } from 'node:os';
import type { Link } from '#exchange/pacs/association.ts';
import { readCredentials } from '#exchange/pacs/credentials.ts';
import type { Project } from '#project/project.ts';
import { DEFAULT_PACS_SETTINGS, type PacsSettings, type Peer } from '#shared/contract/pacs.ts';
import { UserError } from '#shared/user-error.ts';

/** The schema's triggers read the rules under this key. */
const KEY = 'pacs';
const HOME_KEY = 'pacsHome';

const placeOf = ({ folder }: Project): string => `${hostname()} ${folder}`;

export function settingsOf(project: Project): PacsSettings {
  return project.settings.get<PacsSettings>(KEY) ?? DEFAULT_PACS_SETTINGS;
}

/** A copy or a restored backup must not begin to listen and send because its original did. */
export function isPaused(project: Project): boolean {
  const { peers, watchedFolder } = settingsOf(project);
  return (peers.length > 0 || watchedFolder !== null) && project.settings.get(HOME_KEY) !== placeOf(project);
}

export function saveSettings(project: Project, change: Partial<PacsSettings>, readerId: string): void {
  project.database.write(() => {
    const before = settingsOf(project);
    const settings = { ...before, ...change };
    const names = settings.peers.map(({ name }) => name);
    if (new Set(names).size < names.length) throw new UserError('There is a peer of that name already.');
    for (const rule of change.rules ?? []) peerNamed(settings, rule.peer);
    if (settings.listener && names.length === 0 && change.listener) {
      throw new UserError('Only named peers may send images, so add one first.');
    }
    const usesTls = settings.listener?.tls || settings.peers.some(({ tls }) => tls);
    if (usesTls && !settings.tlsFiles)
      throw new UserError('TLS needs a certificate, its key and an authority. Choose them first.');

    settings.rules = settings.rules.filter(({ peer }) => names.includes(peer));
    if (names.length === 0) settings.listener = null;
    project.sends.keepOnlyFor(names);
    project.settings.set(KEY, settings);
    project.settings.set(HOME_KEY, placeOf(project));
    const { peers, listener, rules, watchedFolder } = settings;
    project.audit.record('pacs-configured', readerId, {
      peers,
      listener,
      rules,
      watches: watchedFolder !== null,
    });
  });
}

export function peerNamed({ peers }: PacsSettings, name: string): Peer {
  const peer = peers.find((each) => each.name === name);
  if (!peer) throw new UserError(`This project has no peer named ${name}.`);
  return peer;
}

export async function linkTo(settings: PacsSettings, name: string, signal: AbortSignal): Promise<Link> {
  const peer = peerNamed(settings, name);
  const credentials = peer.tls ? await readCredentials(settings.tlsFiles!) : null;
  return { peer, ownAeTitle: settings.aeTitle, credentials, signal };
}
