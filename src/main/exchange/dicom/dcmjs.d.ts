/** The part of dcmjs that Pecline uses; the package ships no types. */
declare module 'dcmjs' {
  type Elements = Record<string, unknown>;

  interface DicomDict {
    meta: Elements;
    dict: Elements;
    write(): ArrayBuffer;
  }

  interface ReadOptions {
    allowMissingHeader?: boolean;
    ignoreErrors?: boolean;
    untilTag?: string;
  }

  interface WriteStream {
    getBuffer(): ArrayBuffer;
  }

  export const data: {
    DicomDict: new (meta: Elements) => DicomDict;
    DicomMessage: {
      readFile(bytes: ArrayBufferLike, options: ReadOptions): DicomDict;
      write(
        elements: Elements,
        to: WriteStream,
        syntax: string,
        options: { allowInvalidVRLength: boolean },
      ): void;
    };
    WriteBufferStream: new () => WriteStream;
    DicomMetaDictionary: {
      naturalizeDataset(elements: Elements): Elements;
      denaturalizeDataset(elements: Elements): Elements;
    };
  };

  interface Logger {
    disableAll(): void;
  }
  export const log: Logger & { getLoggers(): Record<string, Logger> };
}
