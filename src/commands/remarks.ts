import { causeOf } from '../basics/errors.ts';
import { printRemark } from './output.ts';

/** What crewtop has to say on stderr: each text once, and none while the screen is open. */
export class Remarks {
  readonly #seen = new Set<string>();
  #held: string[] | undefined;

  readonly say = (text: string): void => {
    if (this.#seen.has(text)) return;
    this.#seen.add(text);
    if (this.#held) this.#held.push(text);
    else printRemark(text);
  };

  async holdDuring(screen: Promise<void>): Promise<void> {
    const held: string[] = [];
    this.#held = held;
    await screen.catch((error) => this.say(causeOf(error)));
    this.#held = undefined;
    held.forEach(printRemark);
  }
}
