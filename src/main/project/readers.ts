import { randomUUID } from 'node:crypto';
import type { Reader, Role } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';
import type { Audit } from './audit.ts';
import type { Database } from './database.ts';
import { digestOfText } from './digest.ts';

const comparable = (name: string): string => name.normalize().toLowerCase();

/** A version 8 UUID (RFC 9562), so that one person added on two workstations is one reader once they merge. */
function idFromName(name: string): string {
  return digestOfText(comparable(name)).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

export class Readers {
  readonly #database: Database;
  readonly #audit: Audit;

  constructor(database: Database, audit: Audit) {
    this.#database = database;
    this.#audit = audit;
  }

  stored(): Reader[] {
    return this.#database.rows('SELECT * FROM readers ORDER BY name COLLATE NOCASE, id');
  }

  /** Names differ: where a merge brought two alike, each gets the start of its id. */
  all(): Reader[] {
    const namesakes = Map.groupBy(this.stored(), ({ name }) => comparable(name));
    return [...namesakes.values()].flatMap((group) =>
      group.map((reader) => ({
        ...reader,
        name: group.length > 1 ? `${reader.name} (${reader.id.slice(0, 6)})` : reader.name,
      })),
    );
  }

  get(id: string): Reader {
    const reader = this.all().find((each) => each.id === id);
    if (!reader) throw new UserError('This project has no such reader.');
    return reader;
  }

  named(name: string): Reader | undefined {
    return this.all().find((reader) => comparable(reader.name) === comparable(name));
  }

  /** Whom a name in an imported file means, even if they have been renamed since. */
  idFor(name: string): string {
    return this.named(name)?.id ?? idFromName(name);
  }

  findOrAdd(name: string, byReaderId: string): Reader {
    const id = this.idFor(name);
    return (
      this.all().find((reader) => reader.id === id) ?? this.save({ name, role: 'annotator' }, byReaderId)
    );
  }

  save({ id, name, role }: { id?: string; name: string; role: Role }, byReaderId: string | null): Reader {
    return this.#database.write(() => {
      const namesake = this.named(name);
      if (namesake && namesake.id !== id)
        throw new UserError(`There is a reader named ${namesake.name} already.`);
      const reader = { id: id ?? this.#newId(name), name, role, changedAt: new Date().toISOString() };
      this.#put(reader, byReaderId);
      if (!this.stored().some((each) => each.role === 'lead')) throw new UserError('A project needs a lead.');
      return reader;
    });
  }

  /** The later change wins, in whichever order they arrive. */
  merge(reader: Reader, byReaderId: string): void {
    const rank = ({ changedAt, role, name }: Reader): string => `${changedAt} ${role} ${name}`;
    const known = this.stored().find(({ id }) => id === reader.id);
    if (!known || rank(reader) > rank(known)) this.#put(reader, byReaderId);
  }

  #newId(name: string): string {
    // The reader who first had this name may have been renamed since.
    return this.stored().some(({ id }) => id === idFromName(name)) ? randomUUID() : idFromName(name);
  }

  #put(reader: Reader, byReaderId: string | null): void {
    this.#database.run('REPLACE INTO readers VALUES (:id, :name, :role, :changedAt)', reader);
    this.#audit.record('reader-saved', byReaderId, reader);
  }
}
