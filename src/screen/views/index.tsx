import type { ReactElement } from 'react';
import type { Scene } from '../../runtime/monitor/channel.ts';
import { DetailsPage } from '../details/index.tsx';
import type { Navigation, View } from '../navigation.ts';
import type { Shown } from '../shown.ts';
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

/** The component for a view. */
export function ViewSwitch({ view, navigation, scene, shown, size }: ViewSwitchProps): ReactElement {
  const notice = <Notice scene={scene} size={size} />;
  switch (view.name) {
    case 'overview':
      return shown ? (
        <Overview shown={shown} size={size} focus={navigation.focus} isZoomed={navigation.isZoomed} />
      ) : (
        notice
      );
    case 'details':
      return shown ? <DetailsPage shown={shown} size={size} subject={view.subject} /> : notice;
    case 'turns':
      return shown ? <Turns shown={shown} size={size} /> : notice;
    case 'timeline':
      return shown ? <Timeline shown={shown} size={size} /> : notice;
    case 'rules':
      return shown ? <RulesView shown={shown} size={size} /> : notice;
    case 'sessions':
      return <Sessions size={size} />;
    case 'history':
      return <HistoryView size={size} />;
    case 'help':
      return <Help size={size} actions={view.actions} />;
  }
}
