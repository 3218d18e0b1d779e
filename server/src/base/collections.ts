/** The value under `key`, made and stored first if there is none. */
export function getOrAdd<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: (key: K) => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The distinct items, the commonest first. Equals keep the order in which they first came. */
export function byFrequency<T>(items: Iterable<T>): T[] {
  return [...tally(items)].sort((a, b) => b[1] - a[1]).map(([item]) => item);
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

/** At most so many items, at even steps from the first. */
export function thinned<T>(items: readonly T[], most: number): T[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, at) => at % step === 0);
}

/** Computes on the first call only. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** A property that an object which never changes could have had: computed once for each, and gone with it. */
export function derived<Subject extends object, T>(
  compute: (subject: Subject) => T,
): (subject: Subject) => T {
  const known = new WeakMap<Subject, T>();
  return (subject) => getOrAdd(known, subject, compute);
}
