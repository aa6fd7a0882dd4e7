import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PacsState } from '#shared/contract/pacs.ts';
import { attempt } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/page.tsx';

export function WatchSection({ state: { settings, watching } }: { state: PacsState }): ReactNode {
  const actions = settings.watchedFolder ? (
    <>
      <Badge tone={watching ? 'signed' : 'doubt'}>{watching ? 'Watching' : 'Not watching'}</Badge>
      <Button onClick={() => void attempt(() => call('stopWatching'))}>Stop watching</Button>
    </>
  ) : (
    <Button icon={FolderOpen} onClick={() => void attempt(() => call('watchFolder'))}>
      Choose a folder…
    </Button>
  );
  return (
    <Section
      title="Watched folder"
      description={
        settings.watchedFolder ??
        'Images that are dropped in it are imported and segmented, and left as they are.'
      }
      actions={actions}
    />
  );
}
