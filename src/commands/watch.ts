export const watch = (..._: unknown[]) => {},
  demo = watch,
  replay = watch,
  sessions = watch;
