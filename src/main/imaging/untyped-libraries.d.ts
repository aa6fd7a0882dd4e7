declare module 'dicom-character-set' {
  export function convertBytes(
    characterSet: string | undefined,
    bytes: Uint8Array,
    options: { vr: string },
  ): string;
}

declare module '@cornerstonejs/codec-openjpeg/decodewasmjs' {
  export interface OpenJpeg {
    J2KDecoder: new () => {
      getEncodedBuffer(length: number): Uint8Array;
      decodeSubResolution(halvings: number, layer: number): void;
      getDecodedBuffer(): Uint8ClampedArray;
      delete(): void;
    };
  }
  export default function create(
    log: Record<'print' | 'printErr', (line: string) => void>,
  ): Promise<OpenJpeg>;
}
