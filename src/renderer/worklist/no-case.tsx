import { CircleCheck, FolderOpen, Hourglass, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '#shared/counted.ts';
import { useSession } from '../app/session.ts';
import { Button } from '../controls/button.tsx';
import { CommandButton } from '../controls/command-button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import type { WorklistFilter } from '#shared/contract/worklist.ts';
import { changeQuery, useWorklist } from './worklist-store.ts';

const show = (filter: WorklistFilter, label: string): ReactNode => (
  <Button onClick={() => changeQuery({ filter, search: '' })}>{label}</Button>
);

/** What to do next, when there is no case to show. */
export function NoCase(): ReactNode {
  const { counts, total } = useWorklist();
  const isImporting = useSession(({ task }) => task?.task === 'import');
  if (!counts) return null;

  if (isImporting || total > 0) {
    return (
      <EmptyState icon={Hourglass} title="Looking for the first MLO view">
        It opens by itself. You can also choose any image in the list.
      </EmptyState>
    );
  }
  const addFolder = (
    <CommandButton id="add-folder" variant="primary">
      Add a folder
    </CommandButton>
  );
  if (counts.all === 0) {
    const actions = (
      <>
        {addFolder}
        <CommandButton id="add-files">Add files</CommandButton>
      </>
    );
    return (
      <EmptyState icon={FolderOpen} title="No images yet" actions={actions}>
        Add mammograms, or drop them on this window. They are copied into the project, and never changed.
      </EmptyState>
    );
  }
  if (counts.todo > 0) {
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing left in this list"
        actions={show('todo', 'Show what is to do')}
      >
        {counted(counts.todo, 'image still needs', 'images still need')} your read.
      </EmptyState>
    );
  }
  const actions = (
    <>
      {addFolder}
      {counts.disputed > 0 && show('disputed', `Show ${counted(counts.disputed, 'disputed case')}`)}
      {show('all', 'Show all images')}
    </>
  );
  return (
    <EmptyState icon={CircleCheck} title="All read" actions={actions}>
      No image needs your read. {counted(counts.signed, 'image has', 'images have')} a signed label, ready to
      export or to train on.
    </EmptyState>
  );
}
