import type { ReactNode } from 'react';
import { WithPreview } from '../components/with-preview.tsx';
import type { PreviewLayout } from '../preview-layout.ts';
import { keyOfSubject, type Shown, type Subject } from '../shown.ts';
import { DetailsPage } from './index.tsx';

interface DetailsPreviewProps {
  readonly shown: Shown;
  readonly layout: PreviewLayout;
  readonly subject: Subject | undefined;
  /** The list's panel. */
  readonly children: ReactNode;
}

/** A list whose preview is the page that Enter opens. */
export function DetailsPreview({ shown, layout, subject, children }: DetailsPreviewProps) {
  return (
    <WithPreview
      layout={layout}
      preview={(size) =>
        subject && <DetailsPage key={keyOfSubject(subject)} shown={shown} subject={subject} size={size} />
      }
    >
      {children}
    </WithPreview>
  );
}
