const MOST_BYTES = 160;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Turns text into names that are distinct, and safe as one part of a path, on any file system. */
export class FileNames {
  readonly #taken = new Set<string>();
  /** How many times each name was asked for, so that a thousand `IM0001` do not cost a million tries. */
  readonly #counts = new Map<string, number>();

  take(text: string): string {
    const plain = text.normalize().replace(/[\p{C}<>:"/\\|?*]/gu, '_');
    const short = plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(MOST_BYTES)).read);
    // A leading dot would hide it, and a leading sign make it an option or a formula.
    const base = short.replace(/^[-+=@.\s]|[.\s]$|^$/g, '_').replace(WINDOWS_DEVICE, '_$&');
    for (;;) {
      const count = (this.#counts.get(base.toLowerCase()) ?? 0) + 1;
      this.#counts.set(base.toLowerCase(), count);
      const name = count > 1 ? `${base}-${count}` : base;
      if (this.#taken.has(name.toLowerCase())) continue;
      this.#taken.add(name.toLowerCase());
      return name;
    }
  }
}
