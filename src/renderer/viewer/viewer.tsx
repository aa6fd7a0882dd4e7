import { type ReactNode, useEffect, useRef } from 'react';
import type { Point, Size } from '#shared/picture.ts';
import { FIT, hang, type Hangable, mappingOf } from './hanging.ts';
import { magnificationOf } from './mapping.ts';
import { Pane, type PaneContent } from './pane.tsx';
import { fetchLevel, keepLargeLevelsOf, levelFor, usePyramids } from './pyramid.ts';
import { useSize } from './use-size.ts';
import { useViewCommands } from './use-view-commands.ts';
import { useView } from './use-view.ts';
import styles from './viewer.module.css';

interface ViewerProps {
  /** One image, or the right and the left breast. */
  panes: PaneContent[];
  /** The image that the keys act on, and the source points on it that matter most. */
  activeId: string;
  subject: Point[];
  /** What is likely to hang next, in order; it is decoded ahead. */
  upcoming: (Hangable & { id: string })[][];
  tool: 'pan' | 'window' | 'edit';
}

export function useIsDrawn(imageId: string): boolean {
  return usePyramids((pyramids) => pyramids.get(imageId)?.levels.some(Boolean) ?? false);
}

export function Viewer(props: ViewerProps): ReactNode {
  const ref = useRef<HTMLElement>(null);
  const box = useSize(ref);
  const { panes, activeId, tool } = props;
  const isDrawn = useIsDrawn(activeId) && panes.some(({ id }) => id === activeId);
  return (
    <figure
      ref={ref}
      className={styles.viewer}
      aria-label="Mammogram"
      data-testid="viewer"
      data-tool={tool}
      data-image-id={box && isDrawn ? activeId : undefined}
    >
      {box && panes.length > 0 && <Panes {...props} box={box} isDrawn={isDrawn} />}
    </figure>
  );
}

function Panes(props: ViewerProps & { box: Size; isDrawn: boolean }): ReactNode {
  const { panes, activeId, subject, upcoming, tool, box, isDrawn } = props;
  const imagesKey = panes.map(({ id }) => id).join();
  const view = useView(imagesKey, panes[0].facts.studyUid ?? imagesKey);
  const hangings = hang(panes, box);
  useViewCommands(view, hangings[panes.findIndex(({ id }) => id === activeId)] ?? hangings[0], subject);

  useEffect(() => keepLargeLevelsOf(imagesKey.split(',')), [imagesKey]);
  useEffect(() => {
    const stale = new AbortController();
    if (isDrawn) void fetchAhead(upcoming, box, stale.signal);
    return () => stale.abort();
  }, [upcoming, box, isDrawn]);

  return panes.map((content, place) => (
    <Pane
      key={place}
      content={content}
      hanging={hangings[place]}
      view={view}
      isActive={panes.length > 1 && content.id === activeId}
      windowing={tool === 'window'}
    />
  ));
}

/** One at a time, so that what the reader asks for next waits behind one decode at most. */
async function fetchAhead(upcoming: ViewerProps['upcoming'], box: Size, stale: AbortSignal): Promise<void> {
  for (const images of upcoming) {
    for (const [place, hanging] of hang(images, box).entries()) {
      if (stale.aborted) return;
      await fetchLevel(
        images[place].id,
        images[place].facts,
        levelFor(magnificationOf(mappingOf(hanging, FIT))),
      );
    }
  }
}
