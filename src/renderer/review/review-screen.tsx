import { FileWarning } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { useCommands } from '../commands/use-commands.ts';
import { EmptyState } from '../controls/empty-state.tsx';
import { useIsDrawn } from '../viewer/viewer.tsx';
import { type Desk, useDesk } from './desk/desk.ts';
import { useOpenCase } from './desk/use-open-case.ts';
import { SidePanel } from './panel/side-panel.tsx';
import { readyHand, usePreferences } from './preferences.ts';
import styles from './review.module.css';
import { Stage } from './stage.tsx';
import { nextViewOf, partnerOf } from './study.ts';
import { Toolbar } from './toolbar.tsx';
import { useCaseCommands } from './use-case-commands.ts';
import { useLayerCommands } from './use-layer-commands.ts';
import { useOutlineCommands } from './use-outline-commands.ts';

interface ReviewScreenProps {
  imageId: string;
  /** The cases that come next, in order. */
  upcoming: string[];
  onNext: () => void;
  /** Opens another image of the same study. */
  onOpen: (imageId: string) => void;
}

/** The reading room. It stays mounted from case to case, so that no canvas is made twice. */
export function ReviewScreen(props: ReviewScreenProps): ReactNode {
  const failure = useOpenCase(props.imageId);
  const desk = useDesk((state) => state.desk);
  if (failure) {
    return (
      <EmptyState icon={FileWarning} title="This case cannot be opened">
        {failure} Choose another in the worklist.
      </EmptyState>
    );
  }
  return <div className={styles.room}>{desk && <Room {...props} desk={desk} />}</div>;
}

function Room({ desk, imageId, upcoming, onNext, onOpen }: ReviewScreenProps & { desk: Desk }): ReactNode {
  const isReady = useIsDrawn(imageId) && desk.shown.id === imageId;
  const backToBack = usePreferences((preferences) => preferences.backToBack);
  const [nextView, partner] = [nextViewOf(desk.shown, backToBack), partnerOf(desk.shown)];
  useLayoutEffect(readyHand, [desk.shown.id]);
  useCaseCommands(desk, isReady, onNext);
  useOutlineCommands(desk, isReady);
  useLayerCommands();
  useCommands('View', [
    {
      id: 'back-to-back',
      label: 'Both breasts, back to back',
      keys: ['s'],
      run: () => usePreferences.setState({ backToBack: !backToBack }),
    },
    {
      id: 'next-view',
      label: 'Next view of this study',
      keys: ['v'],
      enabled: nextView !== undefined,
      run: () => onOpen(nextView!),
    },
    {
      id: 'other-breast',
      label: 'The other breast',
      keys: ['Shift+v'],
      enabled: partner !== undefined,
      run: () => onOpen(partner!.id),
    },
  ]);

  return (
    <>
      <Toolbar />
      <Stage desk={desk} isReady={isReady} upcoming={upcoming} onOpen={onOpen} />
      <SidePanel desk={desk} onOpen={onOpen} />
    </>
  );
}
