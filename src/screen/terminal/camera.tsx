// Mounts the app on no terminal, to take whole frames of it.
import { PassThrough, Writable } from 'node:stream';
import { render } from 'ink';
import type { Channel } from '../../runtime/monitor/channel.ts';
import { App } from '../app.tsx';
import { ChannelStore } from '../channel-store.ts';
import type { Size } from '../geometry.ts';
import type { Host } from '../host.ts';

export interface Camera {
  /** The screen as of the channel's last call to its listener. It has colour codes where Ink would write them. */
  frame(): Promise<string>;
  close(): void;
}

const NO_HOST: Host = {
  quit() {},
  copy() {},
  readCall: () => ({}),
  readText: ({ text }) => text,
  readAdvice: () => undefined,
  isInTmux: false,
};

/** Starts the channel. */
export function openCamera(channel: Channel, size: Size): Camera {
  let latest = '';
  const stdout = new Writable({
    decodeStrings: false,
    write(frame: string, _, done) {
      latest = frame || latest;
      done();
    },
  });
  const store = new ChannelStore();
  store.attach(channel);
  // In debug mode Ink writes each frame whole.
  const ink = render(<App host={NO_HOST} store={store} size={size} />, {
    stdout: Object.assign(stdout, { columns: size.width, rows: size.height }),
    stdin: new PassThrough(),
    debug: true,
    patchConsole: false,
  });
  return {
    async frame() {
      await ink.waitUntilRenderFlush();
      return latest;
    },
    close() {
      store.stop();
      ink.unmount();
    },
  };
}
