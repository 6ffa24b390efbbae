// Defaults for flags, from the user's own `crewtop/config.json`.
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../basics/errors.ts';
import { statOf } from '../runtime/sources/files.ts';
import { ownFolder } from '../runtime/sources/own-files.ts';
import { readJsonFile } from './json-file.ts';

interface Setting {
  readonly expected: string;
  /** The flag's value, or undefined if it is not as expected. `folder` holds the config file. */
  read(value: unknown, folder: string): unknown;
}

/** A path starts from the config file's folder, so that no project's folder can change what it means. */
const pathFrom = (folder: string, path: string) => resolve(folder, path.replace(/^~(?=\/|$)/, homedir()));
const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

const SWITCH: Setting = {
  expected: 'true or false',
  read: (value) => (typeof value === 'boolean' ? value : undefined),
};

/** By the name of the flag. */
export const SETTINGS: Readonly<Record<string, Setting>> = {
  budget: {
    expected: 'a sum in dollars, such as 2.5',
    read: (value) => (typeof value === 'number' && value >= 0 ? value : undefined),
  },
  prices: { expected: "a file's path", read: (value, folder) => (isText(value) ? pathFrom(folder, value) : undefined) },
  home: {
    expected: "a folder's path, or a list of them",
    read(value, folder) {
      const paths = [value].flat();
      return paths.every(isText) ? paths.map((path) => pathFrom(folder, path)) : undefined;
    },
  },
  notify: SWITCH,
  'on-alert': { expected: 'a shell command', read: (value) => (isText(value) ? value : undefined) },
  redact: SWITCH,
  mouse: SWITCH,
};

/** The defaults by the names of their flags. Empty if there is no file. */
export function readConfigFile(): Map<string, unknown> {
  const path = join(ownFolder('CONFIG', homedir()), 'config.json');
  if (!statOf(path)?.size) return new Map();
  const config = readJsonFile('the config file', path);
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw new InputError(`${path} must hold an object, such as {"budget": 5}`);
  }
  return new Map(
    Object.entries(config).map(([key, value]) => {
      const setting = Object.hasOwn(SETTINGS, key) ? SETTINGS[key] : undefined;
      if (!setting)
        throw new InputError(`${path}: unknown key "${key}". It takes ${Object.keys(SETTINGS).join(', ')}.`);
      const read = setting.read(value, dirname(path));
      if (read === undefined) throw new InputError(`${path}: "${key}" must be ${setting.expected}`);
      return [key, read];
    }),
  );
}
