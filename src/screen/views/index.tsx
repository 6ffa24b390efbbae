import type { ReactElement } from 'react';
import type { Scene } from '../../runtime/monitor/channel.ts';
import { DetailsPage } from '../details/index.tsx';
import type { Navigation, View } from '../navigation.ts';
import { keyOfSubject, type Shown } from '../shown.ts';
import type { ViewProps } from '../view-props.ts';
import { Help } from './help.tsx';
import { HistoryView } from './history/index.tsx';
import { Notice } from './notice.tsx';
import { Overview } from './overview.tsx';
import { RulesView } from './rules.tsx';
import { Sessions } from './sessions.tsx';
import { Timeline } from './timeline.tsx';
import { Turns } from './turns.tsx';

interface ViewSwitchProps extends ViewProps {
  readonly view: View;
  readonly navigation: Navigation;
  readonly scene: Scene | undefined;
  readonly shown: Shown | undefined;
}

/** The component for a view. A view of the run is keyed by its session, so that another starts without its filter or place. */
export function ViewSwitch({ view, navigation, scene, shown, size }: ViewSwitchProps): ReactElement {
  if (view.name === 'sessions') return <Sessions size={size} />;
  if (view.name === 'history') return <HistoryView size={size} />;
  if (view.name === 'help') return <Help size={size} actions={view.actions} />;
  if (!shown) return <Notice scene={scene} size={size} />;

  const { id } = shown.report.session;
  switch (view.name) {
    case 'overview':
      return <Overview key={id} shown={shown} size={size} focus={navigation.focus} isZoomed={navigation.isZoomed} />;
    case 'details':
      return <DetailsPage key={keyOfSubject(view.subject)} shown={shown} size={size} subject={view.subject} />;
    case 'turns':
      return <Turns key={id} shown={shown} size={size} />;
    case 'timeline':
      return <Timeline key={id} shown={shown} size={size} />;
    case 'rules':
      return <RulesView key={id} shown={shown} size={size} />;
  }
}
