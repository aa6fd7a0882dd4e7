import { ImageOff } from 'lucide-react';
import { type PointerEvent, type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react';
import { displayTable } from '#shared/greyscale/display.ts';
import type { Point } from '#shared/picture.ts';
import { EmptyState } from '../controls/empty-state.tsx';
import { panned, zoomedAt } from './camera.ts';
import { type Captioned, CornerText } from './corner-text.tsx';
import { type Hanging, mappingOf } from './hanging.ts';
import { ImageCanvas } from './image-canvas.tsx';
import { LENS_POWER, Magnifier } from './magnifier.tsx';
import { magnificationOf, type Mapping } from './mapping.ts';
import { markDrawn } from './marks.ts';
import { fetchLevel, imageAt, levelFor, usePyramids } from './pyramid.ts';
import { type Drag, placeOf, useDrag } from './use-drag.ts';
import { useDisplay, type View } from './use-view.ts';
import styles from './viewer.module.css';
import { draggedWindow, voiOf } from './window-setting.ts';

/** An image to hang, with what is drawn over it and what a press on it does. */
export interface PaneContent extends Captioned {
  id: string;
  overlay: (mapping: Mapping) => ReactNode;
  /** A press that this leaves alone moves the view. */
  onPress: (at: Point, mapping: Mapping, event: PointerEvent) => Drag | undefined;
}

interface PaneProps {
  content: PaneContent;
  hanging: Hanging;
  view: View;
  /** Whether it is the one of a pair that is being read. */
  isActive: boolean;
  /** Whether the main button changes the window rather than pans. The right button always does. */
  windowing: boolean;
}

const RIGHT_BUTTON = 2;
/** The wheel travel that zooms by a factor of e. */
const WHEEL_PER_ZOOM = 600;

function dragBy(start: Point, move: (by: Point) => void): Drag {
  let last = start;
  return {
    move: (to) => {
      move({ x: to.x - last.x, y: to.y - last.y });
      last = to;
    },
  };
}

export function Pane({ content, hanging, view, isActive, windowing }: PaneProps): ReactNode {
  const { id, facts } = content;
  const { negative, magnifier } = useDisplay();
  const mapping = mappingOf(hanging, view.camera);
  const pyramid = usePyramids((pyramids) => pyramids.get(id));
  const image = pyramid && imageAt(pyramid, levelFor(magnificationOf(mapping)));

  const wanted = levelFor(magnificationOf(mapping) * (magnifier ? LENS_POWER : 1));
  const { width, height } = facts;
  useEffect(() => void fetchLevel(id, { width, height }, wanted), [id, width, height, wanted]);

  // The coarsest level's, so that an automatic window does not jump as finer ones come.
  const presets = pyramid?.levels.findLast(Boolean)?.greyscale.presets;
  const greyscale = image?.greyscale;
  const display = useMemo(() => {
    if (!greyscale || !presets) return null;
    const voi = voiOf({ ...greyscale, presets }, view.window);
    return { voi, table: displayTable(greyscale, voi, negative) };
  }, [greyscale, presets, view.window, negative]);

  const isDrawn = display !== null;
  useLayoutEffect(() => {
    if (isDrawn) markDrawn('picture', id);
  }, [id, isDrawn]);
  useLayoutEffect(() => markDrawn('window-frame', id), [id, view.window]);

  const drag = useDrag((at, event) => {
    const own = isDrawn ? content.onPress(at, mapping, event) : undefined;
    if (own) return own;
    return event.button === RIGHT_BUTTON || (event.button === 0 && windowing)
      ? dragBy(at, (by) => view.changeWindow((window) => draggedWindow(window, by)))
      : dragBy(at, (by) => view.moveCamera((camera) => panned(hanging, camera, by)));
  });

  if (!pyramid || !image || !display) {
    return (
      <div className={styles.pane} style={hanging.pane}>
        {pyramid?.error ? (
          <EmptyState icon={ImageOff} title="This image cannot be shown">
            {pyramid.error}
          </EmptyState>
        ) : (
          <p className={styles.loading}>Opening the image…</p>
        )}
      </div>
    );
  }
  const sharpening = pyramid.levels.findIndex(Boolean) > wanted ? 'Loading more detail…' : null;
  return (
    <div
      className={styles.pane}
      style={hanging.pane}
      data-pane={id}
      data-active={isActive}
      data-detail={image.width === width ? 'full' : 'reduced'}
      {...drag}
      onWheel={(event) => {
        const [place, factor] = [placeOf(event), Math.exp(-event.deltaY / WHEEL_PER_ZOOM)];
        view.moveCamera((camera) => zoomedAt(hanging, camera, camera.zoom * factor, place));
      }}
    >
      <ImageCanvas image={image} table={display.table} mapping={mapping} size={hanging.pane} />
      {content.overlay(mapping)}
      <CornerText image={content} mapping={mapping} voi={display.voi} status={pyramid.error ?? sharpening} />
      {magnifier && (
        <Magnifier pyramid={pyramid} table={display.table} mapping={mapping} overlay={content.overlay} />
      )}
    </div>
  );
}
