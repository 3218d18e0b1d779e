import { Cancellation } from './cancel';

/** How a long job is followed and stopped. */
export interface Work {
  readonly cancellation: Cancellation;
  /** `stage` is a few words, such as "Tracking F0". */
  progress(stage: string, done: number, total: number): void;
}

/** The longest that a loop holds the thread which answers keystrokes. */
export const TURN_MS = 10;

/** For such a loop: a function to await after each step. It pauses when the loop's turn is over. */
export function takingTurns(cancellation: Cancellation): () => Promise<void> {
  let deadline = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() > deadline) {
      await new Promise((resolve) => setImmediate(resolve));
      deadline = performance.now() + TURN_MS;
    }
    cancellation.check();
  };
}

/** For a job that nobody watches. */
export function quietWork(cancellation = new Cancellation()): Work {
  return { cancellation, progress: () => undefined };
}
