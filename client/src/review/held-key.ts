import { setTimeout as sleep } from 'node:timers/promises';

/** A held key repeats at shorter intervals than this, and nobody decides so fast. */
const REPEAT_MS = 150;
/** The longest that a system waits before the first repeat. */
const FIRST_REPEAT_MS = 1100;

/** VS Code does not tell a command that its key is being held down. The rhythm does. */
export class HeldKey {
  private pressedAt = -Infinity;
  private key?: string;

  /** Call for each press. The first repeat of a held key shows only by the one that follows it. */
  async isRepeat(key: string): Promise<boolean> {
    const now = performance.now();
    const gapMs = key === this.key ? now - this.pressedAt : Infinity;
    [this.key, this.pressedAt] = [key, now];
    if (gapMs < REPEAT_MS) return true;
    if (gapMs < FIRST_REPEAT_MS) await sleep(REPEAT_MS);
    return this.pressedAt !== now;
  }

  /** Call when something else was done: the key was not held through that. */
  release(): void {
    this.key = undefined;
  }
}
