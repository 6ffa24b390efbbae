import { Component, type ReactNode } from 'react';

interface CrashGuardProps {
  readonly onCrash: (error: Error) => void;
  readonly children: ReactNode;
}

/** An error boundary. Ink's own would lay out the source around the fault, which takes minutes in a minified bundle. */
export class CrashGuard extends Component<CrashGuardProps, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError() {
    return { hasCrashed: true };
  }

  override componentDidCatch(error: Error): void {
    this.props.onCrash(error);
  }

  override render(): ReactNode {
    return this.state.hasCrashed ? null : this.props.children;
  }
}
