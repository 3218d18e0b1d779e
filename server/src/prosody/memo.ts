const MOST_ENTRIES = 50_000;
/** Longer texts are sentences, which seldom recur. */
const LONGEST_KEY = 24;
/** V8 copies a slice up to this length. */
const LONGEST_COPIED_SLICE = 12;

/** Remembers a pure function of a label or tier name: a corpus repeats a few thousand of them endlessly. */
export function memoise<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value !== undefined) return value;
    if (text.length > LONGEST_KEY) return compute(text);
    // A longer slice keeps the whole file's text alive, so what is remembered is made from a copy.
    const copy = text.length <= LONGEST_COPIED_SLICE ? text : Array.from(text).join('');
    value = compute(copy);
    if (known.size >= MOST_ENTRIES) known.clear();
    known.set(copy, value);
    return value;
  };
}
