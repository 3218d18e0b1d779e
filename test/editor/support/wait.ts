import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy without throwing, and returns that. */
export async function until<T>(what: string, probe: () => T | PromiseLike<T>, timeoutMs = 45_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    let cause: unknown;
    try {
      const result = await probe();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}. ${cause ?? ''}`, { cause });
    await sleep(100);
  }
}
