import type { PlaybackControls } from '../runtime/monitor/channel.ts';
import { type Loader, Player } from '../runtime/monitor/player.ts';
import { replayLoader } from '../runtime/monitor/replay.ts';
import { demoRecording } from './demo/demo.ts';
import { monitorOptions } from './options.ts';
import { packageFolder } from './package-files.ts';
import { show } from './show.ts';
import type { ShowFlags } from './show-flags.ts';

interface PlayFlags extends ShowFlags {
  readonly speed?: number;
  readonly cast?: string;
  readonly showInput?: boolean;
}

async function play(kind: PlaybackControls['kind'], load: Loader, flags: PlayFlags): Promise<void> {
  if (flags.cast === undefined) await show(new Player(kind, load, flags.speed), flags);
  else await (await import('./cast.ts')).cast(flags.cast, kind, load, flags.speed);
}

export function replay(target: string, flags: PlayFlags): Promise<void> {
  const hideConversation = flags.cast !== undefined && !flags.showInput;
  return play('replay', replayLoader(target, { ...monitorOptions(flags), hideConversation }), flags);
}

export function demo(name: string, flags: PlayFlags): Promise<void> {
  const recording = demoRecording(name, packageFolder('demo'), monitorOptions(flags));
  return play('demo', () => recording, flags);
}
