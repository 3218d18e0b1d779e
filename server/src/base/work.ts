import { Cancellation } from './cancel';

/** How a long job is followed and stopped. */
export interface Work {
  readonly cancellation: Cancellation;
  /** `stage` is a few words, such as "Tracking F0". */
  progress(stage: string, done: number, total: number): void;
}

/** For a job that nobody watches. */
export function quietWork(cancellation = new Cancellation()): Work {
  return { cancellation, progress: () => undefined };
}
