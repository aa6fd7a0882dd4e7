import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Point, Size } from '#shared/picture.ts';
import { framing } from './camera.ts';
import { changeWindow, useDisplay } from './display.ts';
import { fetchLevel } from './fetch-levels.ts';
import { type Camera, FIT, hang, type Hangable, type Hanging, mappingOf } from './hanging.ts';
import { magnificationOf } from './mapping.ts';
import { Pane, type PaneContent } from './pane.tsx';
import { imageAt, levelFor, putOnScreen, usePyramids } from './pyramid.ts';
import { tileOf } from './tiles.ts';
import { useCamera } from './use-camera.ts';
import { useSize } from './use-size.ts';
import { useViewCommands } from './use-view-commands.ts';
import styles from './viewer.module.css';
import { AS_STORED } from './window-setting.ts';

export interface Hung extends Hangable {
  id: string;
  /** The source points that "zoom to the muscle" frames. */
  subject: Point[];
}

interface ViewerProps {
  /** One image, or the right and the left breast. */
  panes: (PaneContent & Hung)[];
  /** The image that is being read. */
  activeId: string;
  /** What is likely to hang next, in order; it is decoded ahead. */
  upcoming: Hung[][];
  tool: 'pan' | 'window' | 'edit';
}

export function useIsDrawn(imageId: string): boolean {
  return usePyramids((pyramids) => pyramids.get(imageId)?.levels.some(Boolean) ?? false);
}

export function Viewer(props: ViewerProps): ReactNode {
  const ref = useRef<HTMLElement>(null);
  const box = useSize(ref);
  const { activeId, tool } = props;
  const isDrawn = useIsDrawn(activeId);
  return (
    <figure
      ref={ref}
      className={styles.viewer}
      aria-label="Mammogram"
      data-testid="viewer"
      data-tool={tool}
      data-image-id={box && isDrawn ? activeId : undefined}
    >
      {box && <Panes {...props} box={box} isDrawn={isDrawn} />}
    </figure>
  );
}

function homeOf(images: Hung[], hangings: Hanging[], framesMuscle: boolean): Camera {
  return framesMuscle
    ? framing(
        hangings,
        images.map(({ subject }) => subject),
      )
    : FIT;
}

function Panes(props: ViewerProps & { box: Size; isDrawn: boolean }): ReactNode {
  const { panes, activeId, upcoming, tool, box, isDrawn } = props;
  const framesMuscle = useDisplay((display) => display.framesMuscle);
  const imagesKey = panes.map(({ id }) => id).join();
  const studyKey = panes[0].facts.studyUid ?? imagesKey;
  const hangings = hang(panes, box);
  const [camera, moveCamera] = useCamera(imagesKey, homeOf(panes, hangings, framesMuscle));
  const active = panes.findIndex(({ id }) => id === activeId);
  useViewCommands({ hangings, active, subject: panes[active].subject, moveCamera });

  useLayoutEffect(() => putOnScreen(imagesKey.split(',')), [imagesKey]);
  useLayoutEffect(() => () => changeWindow(() => AS_STORED), [studyKey]);
  useEffect(() => {
    const stale = new AbortController();
    if (isDrawn) void fetchAhead(upcoming, box, framesMuscle, stale.signal);
    return () => stale.abort();
  }, [upcoming, box, framesMuscle, isDrawn]);

  return panes.map((content, place) => (
    <Pane
      key={place}
      place={place}
      content={content}
      hanging={hangings[place]}
      camera={camera}
      moveCamera={moveCamera}
      isActive={panes.length > 1 && place === active}
      windowing={tool === 'window'}
    />
  ));
}

/** One at a time, so that what the reader asks for next waits behind one decode at most. */
async function fetchAhead(
  upcoming: Hung[][],
  box: Size,
  framesMuscle: boolean,
  stale: AbortSignal,
): Promise<void> {
  for (const images of upcoming) {
    const hangings = hang(images, box);
    const home = homeOf(images, hangings, framesMuscle);
    for (const [place, { id, facts }] of images.entries()) {
      if (stale.aborted) return;
      const mapping = mappingOf(hangings[place], home);
      const level = levelFor(magnificationOf(mapping));
      await fetchLevel(id, facts, level, stale);
      const pyramid = usePyramids.getState().get(id);
      const image = pyramid && !stale.aborted && imageAt(pyramid, level);
      if (image) tileOf(image, mapping, hangings[place].pane);
    }
  }
}
