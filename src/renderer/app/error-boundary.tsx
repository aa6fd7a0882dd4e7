import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '#shared/user-error.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';

interface State {
  fault: string | null;
}

/** Keeps a fault in one part from blanking the whole window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { fault: null };

  static getDerivedStateFromError(error: unknown): State {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    const retry = <Button onClick={() => this.setState({ fault: null })}>Try again</Button>;
    return (
      <EmptyState icon={TriangleAlert} title="This could not be shown" actions={retry}>
        Your labels and drafts are saved. The fault was: {this.state.fault}
      </EmptyState>
    );
  }
}
