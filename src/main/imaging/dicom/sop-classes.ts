/**
 * PS3.4 B.5: DICOMDIR, then waveforms (9), presentation states (11), raw data, registrations and segmentations (66),
 * structured reports (88), documents (104), and radiotherapy objects other than images (481).
 */
const NON_IMAGE_CLASS = /1\.2\.840\.10008\.(1\.3\.10|5\.1\.4\.1\.1\.(9|11|66|88|104|481\.[2-9]))(?!\d)/;

/** `text` is a SOP Class UID, or the start of a file, where the meta group holds one. */
export function isNonImageClass(text: string): boolean {
  return NON_IMAGE_CLASS.test(text);
}

/** Segmentation and Label Map Segmentation. */
export function isSegmentationClass(text: string): boolean {
  return /1\.2\.840\.10008\.5\.1\.4\.1\.1\.66\.[47](?!\d)/.test(text);
}
