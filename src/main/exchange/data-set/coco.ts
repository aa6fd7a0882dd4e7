import type { Point, Size } from '#shared/picture.ts';
import { sum } from '#shared/statistics.ts';

export interface CocoItem {
  file: string;
  size: Size;
  /** Empty for an image with no muscle, which then has no annotation. */
  polygon: Point[];
  /** Added to the image's entry. */
  details: Record<string, unknown>;
}

const hundredths = (value: number): number => Math.round(value * 100) / 100;

/** COCO's object detection format, whose pixel coordinates are Pecline's. */
export function cocoText(description: string, items: CocoItem[]): string {
  const images = items.map(({ file, size, details }, index) => ({
    id: index + 1,
    file_name: file,
    width: size.width,
    height: size.height,
    ...details,
  }));
  const annotations = items.flatMap(({ polygon }, index) =>
    polygon.length > 2 ? [annotation(index + 1, polygon)] : [],
  );
  const categories = [{ id: 1, name: 'pectoral muscle', supercategory: 'anatomy' }];
  return JSON.stringify({ info: { description }, licenses: [], categories, images, annotations });
}

function annotation(id: number, polygon: Point[]): object {
  const [xs, ys] = [polygon.map(({ x }) => x), polygon.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const shoelace = sum(polygon.map(({ x, y }, i) => xs.at(i - 1)! * y - x * ys.at(i - 1)!));
  return {
    id,
    image_id: id,
    category_id: 1,
    iscrowd: 0,
    segmentation: [polygon.flatMap(({ x, y }) => [x, y]).map(hundredths)],
    area: hundredths(Math.abs(shoelace) / 2),
    bbox: [left, top, Math.max(...xs) - left, Math.max(...ys) - top].map(hundredths),
  };
}
