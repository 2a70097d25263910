import { Component, Suspense, type ReactNode } from 'react';
import { ErrorState, LoadingState } from './states';

interface Props {
  /** The panel's name, for the message. */
  name: string;
  children: ReactNode;
}

/** Keeps one panel's fault, or its loading, from taking the rest of the window with it. */
export class PanelBoundary extends Component<Props, { failure?: { error: unknown } }> {
  override state: { failure?: { error: unknown } } = {};

  static getDerivedStateFromError(error: unknown): { failure: { error: unknown } } {
    return { failure: { error } };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (!failure) return <Suspense fallback={<LoadingState />}>{this.props.children}</Suspense>;
    return (
      <ErrorState
        title={`${this.props.name} stopped working`}
        error={failure.error}
        onRetry={() => this.setState({ failure: undefined })}
      />
    );
  }
}
