// Knows which component handles each action at the moment, and gives it the keys.
import { ACTIONS, type Action, KEYS } from '../keys.ts';

/** An action without a function does not apply now, and the footer leaves it out. */
export type KeyHandlers = { readonly [Name in Action]?: ((argument: number) => void) | false } & {
  /** Takes every key before the table does, and says whether the key was text. */
  readonly type?: ((key: string) => boolean) | false;
};

export type HandlerName = keyof KeyHandlers;

interface Listener {
  /** The deepest in the tree is asked first. */
  readonly depth: number;
  readonly handlers: { readonly current: KeyHandlers };
}

export class KeyRouter {
  #listeners: readonly Listener[] = [];
  #handled: readonly HandlerName[] = [];
  readonly #subscribers = new Set<() => void>();

  /** What has a handler now, in the order of the table. */
  readonly getHandled = (): readonly HandlerName[] => this.#handled;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  };

  /** Returns the function that removes it. */
  add(listener: Listener): () => void {
    this.#set([...this.#listeners, listener].sort((a, b) => b.depth - a.depth));
    return () => this.#set(this.#listeners.filter((other) => other !== listener));
  }

  press(key: string): void {
    if (this.#handlerOf('type')?.(key)) return;
    const action = ACTIONS.find((name) => Object.hasOwn(KEYS[name].keys, key) && this.#handlerOf(name));
    if (action) this.#handlerOf(action)?.(KEYS[action].keys[key] ?? 0);
  }

  #handlerOf<Name extends HandlerName>(name: Name) {
    const handler = this.#listeners.find(({ handlers }) => handlers.current[name])?.handlers.current[name];
    return handler as Exclude<KeyHandlers[Name], false>;
  }

  #set(listeners: readonly Listener[]): void {
    this.#listeners = listeners;
    const handled = [...ACTIONS, 'type' as const].filter((name) => this.#handlerOf(name));
    if (handled.join() === this.#handled.join()) return;
    this.#handled = handled;
    for (const subscriber of this.#subscribers) subscriber();
  }
}
