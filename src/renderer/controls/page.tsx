import type { ReactNode } from 'react';
import styles from './page.module.css';

interface HeadedProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A screen of text and tables: one scrolling column of `Section`s. */
export function Page({ title, description, actions, children }: HeadedProps): ReactNode {
  return (
    <div className={styles.page}>
      <header className={styles.header}>
        <div>
          <h1>{title}</h1>
          {description && <p>{description}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, description, actions, children }: HeadedProps): ReactNode {
  return (
    <section className={styles.section} aria-label={title}>
      <header className={styles.header}>
        <div>
          <h2>{title}</h2>
          {description && <p>{description}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** Controls side by side. */
export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}
