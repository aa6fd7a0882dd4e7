import { ImageOff } from 'lucide-react';
import { type PointerEvent, type ReactNode, useLayoutEffect, useMemo } from 'react';
import { displayTable } from '#shared/greyscale/display.ts';
import type { Point } from '#shared/picture.ts';
import { EmptyState } from '../controls/empty-state.tsx';
import { panned, zoomedAt } from './camera.ts';
import { type Captioned, CornerText } from './corner-text.tsx';
import { changeWindow, useDisplay } from './display.ts';
import { fetchForScreen } from './fetch-levels.ts';
import { type Camera, type Hanging, mappingOf } from './hanging.ts';
import { ImageCanvas } from './image-canvas.tsx';
import { LENS_POWER, Magnifier } from './magnifier.tsx';
import { magnificationOf, type Mapping, type PaneMapping } from './mapping.ts';
import { markDrawn } from './marks.ts';
import { usePointer } from './pointer.ts';
import { finestLevel, imageAt, levelFor, usePyramids } from './pyramid.ts';
import type { MoveCamera } from './use-camera.ts';
import { type Drag, placeOf, RIGHT_BUTTON, useDrag } from './use-drag.ts';
import styles from './viewer.module.css';
import { draggedWindow, voiOf } from './window-setting.ts';

/** An image to hang, with what is drawn over it and what a press on it does. */
export interface PaneContent extends Captioned {
  id: string;
  overlay: (mapping: PaneMapping) => ReactNode;
  /** A press that this leaves alone moves the view. */
  onPress: (at: Point, mapping: Mapping, event: PointerEvent) => Drag | undefined;
}

interface PaneProps {
  /** From the left. */
  place: number;
  content: PaneContent;
  hanging: Hanging;
  camera: Camera;
  moveCamera: MoveCamera;
  /** Whether it is the one of a pair that is being read. */
  isActive: boolean;
  /** Whether the main button changes the window rather than pans. The right button always does. */
  windowing: boolean;
}

/** The travel that zooms by a factor of e. A pinch on a touchpad comes as a wheel with Ctrl held. */
const WHEEL_PER_ZOOM = 600;
const PINCH_PER_ZOOM = 200;

function dragBy(start: Point, move: (by: Point) => void): Drag {
  let last = start;
  return {
    move: (to) => {
      move({ x: to.x - last.x, y: to.y - last.y });
      last = to;
    },
  };
}

export function Pane(props: PaneProps): ReactNode {
  const { place, content, hanging, camera, moveCamera, isActive, windowing } = props;
  const { id, facts } = content;
  const { negative, magnifier, window } = useDisplay();
  const mapping = useMemo(() => ({ ...mappingOf(hanging, camera), pane: hanging.pane }), [hanging, camera]);
  const overlay = useMemo(() => content.overlay(mapping), [content, mapping]);
  const pyramid = usePyramids((pyramids) => pyramids.get(id));
  const image = pyramid && imageAt(pyramid, levelFor(magnificationOf(mapping)));

  const wanted = levelFor(magnificationOf(mapping) * (magnifier ? LENS_POWER : 1));
  const { width, height } = facts;
  useLayoutEffect(() => {
    const stale = new AbortController();
    fetchForScreen(id, { width, height }, wanted, stale.signal);
    return () => stale.abort();
  }, [id, width, height, wanted]);

  const presets = pyramid?.presets;
  const greyscale = image?.greyscale;
  const display = useMemo(() => {
    if (!greyscale || !presets) return null;
    const voi = voiOf({ ...greyscale, presets }, window);
    return { voi, table: displayTable(greyscale, voi, negative) };
  }, [greyscale, presets, window, negative]);

  const isDrawn = display !== null;
  useLayoutEffect(() => {
    if (isDrawn) markDrawn('picture', id);
  }, [id, isDrawn]);
  useLayoutEffect(() => markDrawn('window-frame', id), [id, window]);

  const drag = useDrag((at, event) => {
    const own = isDrawn ? content.onPress(at, mapping, event) : undefined;
    if (own) return own;
    return event.button === RIGHT_BUTTON || (event.button === 0 && windowing)
      ? dragBy(at, (by) => changeWindow((last) => draggedWindow(last, by)))
      : dragBy(at, (by) => moveCamera((last) => panned(hanging, last, by)));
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
  const sharpening = finestLevel(pyramid) > wanted ? 'Loading more detail…' : null;
  return (
    <div
      className={styles.pane}
      style={hanging.pane}
      data-pane={id}
      data-active={isActive}
      data-detail={image.width === width ? 'full' : 'reduced'}
      {...drag}
      onPointerMoveCapture={(event) => usePointer.setState({ pane: place, place: placeOf(event) })}
      onPointerLeave={() => usePointer.setState({ pane: null })}
      onWheel={(event) => {
        const at = placeOf(event);
        const factor = Math.exp(-event.deltaY / (event.ctrlKey ? PINCH_PER_ZOOM : WHEEL_PER_ZOOM));
        moveCamera((last) => zoomedAt(hanging, last, last.zoom * factor, at));
      }}
    >
      <ImageCanvas image={image} table={display.table} mapping={mapping} size={hanging.pane} />
      {overlay}
      <CornerText image={content} mapping={mapping} voi={display.voi} status={pyramid.error ?? sharpening} />
      {magnifier && (
        <Magnifier
          pane={place}
          pyramid={pyramid}
          table={display.table}
          mapping={mapping}
          overlay={content.overlay}
        />
      )}
    </div>
  );
}
