export const GROUPINGS = [
  'day',
  'week',
  'month',
  'project',
  'branch',
  'session',
  'model',
  'role',
  'agent',
  'skill',
] as const;

/** What the rows of a history are. */
export type Grouping = (typeof GROUPINGS)[number];

export const isByTime = (by: Grouping): boolean => by === 'day' || by === 'week' || by === 'month';

/** The key of whatever the records leave unsaid: a time, a project, a branch or a model. */
export const UNKNOWN = 'unknown';

export const NO_SKILL = 'none';
