/** Keeps plain data between runs. It never fails: what cannot be read is a miss, what cannot be written is lost. */
export interface Cache {
  /** Differs between builds. Results that depend on much code put it in their key. */
  readonly buildId: string;
  /** A key for a stage's result, from its version, options and the stamps of its inputs (JSON values). */
  key(stage: string, ...inputs: unknown[]): string;
  get(key: string): unknown;
  /** Gives whether the value was stored. */
  set(key: string, value: unknown): boolean;
}

/** @param isSettled False for a value that may come out otherwise next time, such as a failure to read a file. */
export async function cached<T>(
  cache: Cache,
  key: string,
  compute: () => T | Promise<T>,
  isSettled: (value: T) => boolean = () => true,
): Promise<T> {
  const hit = cache.get(key);
  if (hit !== undefined) return hit as T;
  const value = await compute();
  if (isSettled(value)) cache.set(key, value);
  return value;
}
