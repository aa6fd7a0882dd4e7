import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '../commands/use-commands.ts';
import { EmptyState } from '../controls/empty-state.tsx';
import { useIsDrawn } from '../viewer/viewer.tsx';
import { type Desk, useDesk } from './desk/desk.ts';
import { useOpenCase } from './desk/use-open-case.ts';
import { SidePanel } from './panel/side-panel.tsx';
import { usePreferences } from './preferences.ts';
import styles from './review.module.css';
import { Stage } from './stage.tsx';
import { studyOf } from './study.ts';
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
  const study = studyOf(desk.shown);
  useCaseCommands(desk, isReady, onNext);
  useOutlineCommands(desk, isReady);
  useLayerCommands();
  useCommands('View', [
    {
      id: 'back-to-back',
      label: 'Both breasts, back to back',
      keys: ['s'],
      run: () => usePreferences.setState(({ backToBack }) => ({ backToBack: !backToBack })),
    },
    {
      id: 'next-view',
      label: 'Next image of this study',
      keys: ['v'],
      enabled: study.length > 1,
      run: () => onOpen(study[(study.indexOf(desk.shown) + 1) % study.length].id),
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
