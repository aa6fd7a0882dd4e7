/** The part of cornerstone-core that the viewer uses; the package ships no types. */
declare module 'cornerstone-core' {
  export interface Voi {
    windowCenter: number;
    windowWidth: number;
  }

  export interface Image {
    imageId: string;
    width: number;
    height: number;
    columns: number;
    rows: number;
    minPixelValue: number;
    getPixelData: () => Uint16Array;
    /** Used as it is for as long as its window is the viewport's. */
    cachedLut: Voi & { lutArray: Uint8Array; invert: boolean };
  }

  export interface Viewport {
    scale: number;
    rotation: number;
    /** Of the image's centre from the canvas's. */
    translation: { x: number; y: number };
    voi: Voi;
    invert: boolean;
    pixelReplication: boolean;
  }

  export interface EnabledElement {
    canvas: HTMLCanvasElement;
    image: Image;
    viewport: Viewport;
    /** Cornerstone's own buffers, which it keeps between frames. */
    renderingTools: object;
  }

  const cornerstone: { renderGrayscaleImage: (element: EnabledElement, invalidated: boolean) => void };
  export default cornerstone;
}
