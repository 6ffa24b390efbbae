import { demoRecording } from '../demo/demo.ts';
import { Player } from '../monitor/player.ts';
import { replayLoader } from '../monitor/replay.ts';
import { monitorOptions } from './options.ts';
import { packageFolder } from './package-files.ts';
import { type ShowFlags, show } from './show.ts';

type PlayFlags = ShowFlags & { readonly speed?: number };

export async function replay(target: string, flags: PlayFlags): Promise<void> {
  await show(new Player('replay', replayLoader(target, monitorOptions(flags)), flags.speed), flags);
}

export async function demo(name: string, flags: PlayFlags): Promise<void> {
  const recording = demoRecording(name, packageFolder('demo'), monitorOptions(flags));
  await show(new Player('demo', () => recording, flags.speed), flags);
}
