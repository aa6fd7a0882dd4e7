import { CircleAlert, X } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useCommands } from '../commands/use-commands.ts';
import { Button } from '../controls/button.tsx';
import styles from './app.module.css';
import { dismiss, useNotices } from './notices.ts';

export function NoticeList(): ReactNode {
  const notices = useNotices();
  const ref = useRef<HTMLDivElement>(null);
  // Only the newest thing in the top layer is drawn over an open dialog.
  useLayoutEffect(() => {
    ref.current?.hidePopover();
    if (notices.length > 0) ref.current?.showPopover();
  }, [notices]);
  useCommands('View', [
    {
      id: 'dismiss',
      label: 'Dismiss messages',
      keys: ['Escape'],
      enabled: notices.length > 0,
      run: () => notices.forEach(dismiss),
    },
  ]);

  return (
    <div ref={ref} popover="manual" className={styles.notices}>
      {notices.map((notice) => (
        <div key={notice.text} role={notice.tone === 'error' ? 'alert' : 'status'}>
          {notice.tone === 'error' && <CircleAlert />}
          <span>{notice.text}</span>
          {notice.action && (
            <Button
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <Button variant="quiet" icon={X} aria-label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
