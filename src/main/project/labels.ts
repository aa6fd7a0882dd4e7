import type { ImageRecord, Split } from '#shared/contract/case.ts';
import type { FinalLabel, Label, LabelState, Revision } from '#shared/contract/label.ts';
import type { Cases } from './cases.ts';
import type { Database } from './database.ts';
import type { Images } from './images.ts';
import { splitOf } from './patients.ts';
import type { Readers } from './readers.ts';
import { finalLabelOf, oldestFirst, type Standing, standingOf } from './standing.ts';

export interface ImageLabels extends Standing<Label> {
  image: ImageRecord;
  split: Split;
  state: LabelState;
  /** Oldest first. */
  history: Label[];
  /** Null while the image needs more reads or an adjudication. */
  final: FinalLabel | null;
}

/** Signed labels, all of them: what a reader may see is for the caller to decide. */
export class Labels {
  readonly #database: Database;
  readonly #images: Images;
  readonly #cases: Cases;
  readonly #readers: Readers;

  constructor(database: Database, images: Images, cases: Cases, readers: Readers) {
    this.#database = database;
    this.#images = images;
    this.#cases = cases;
    this.#readers = readers;
  }

  of(imageId: string): ImageLabels {
    return this.#labelsOf(imageId, this.#readerNames());
  }

  /** Every image that has a signed label, in the order of import. */
  *signedImages(): Generator<ImageLabels> {
    const names = this.#readerNames();
    for (const { id } of this.#database.scan<{ id: string }>('cases', 'id', 'reads > 0')) {
      if (this.#images.has(id)) yield this.#labelsOf(id, names);
    }
  }

  /** The stored text of an image's revisions. */
  bodiesOf(imageId: string): string[] {
    return this.#database.values('SELECT body FROM revisions WHERE imageId = :imageId', { imageId });
  }

  bodyOf(id: string): string | undefined {
    return this.#database.value('SELECT body FROM revisions WHERE id = :id', { id });
  }

  /** Oldest first. */
  revisionsOf(imageId: string): Revision[] {
    return oldestFirst(this.bodiesOf(imageId).map((body) => JSON.parse(body) as Revision));
  }

  /** For `Project.addRevision`. */
  insert({ id, imageId, origin }: Revision, body: string): void {
    const parameters = { id, imageId, origin: origin?.digest ?? null, body };
    this.#database.run('INSERT INTO revisions VALUES (:id, :imageId, :origin, :body)', parameters);
  }

  #readerNames(): Map<string, string> {
    return new Map(this.#readers.all().map(({ id, name }) => [id, name]));
  }

  #labelsOf(imageId: string, names: Map<string, string>): ImageLabels {
    const image = this.#images.get(imageId);
    const { state } = this.#cases.get(imageId);
    const history = this.revisionsOf(imageId).map((revision) => ({
      ...revision,
      readerName: names.get(revision.readerId) ?? this.#readers.get(revision.readerId).name,
    }));
    const standing = standingOf(history);
    let final: FinalLabel | undefined;
    return {
      ...standing,
      image,
      split: splitOf(image.patientKey),
      state,
      history,
      // A consensus takes longer to work out than all the rest.
      get final() {
        return state === 'final' ? (final ??= finalLabelOf(standing)) : null;
      },
    };
  }
}
