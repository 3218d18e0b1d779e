/** The first `length` UTF-16 units, and "…" if there are more. Never splits a surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

/** The characters that were put into `plain` to give `text`, such as "!" for "H*" and "!H*". Empty if that is not how they differ. */
export function insertedInto(plain: string, text: string): string {
  let [matched, inserted] = [0, ''];
  for (const character of text) {
    if (plain.startsWith(character, matched)) matched += character.length;
    else inserted += character;
  }
  return matched === plain.length ? inserted : '';
}

/** "a, b and c". */
export function listOf(parts: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(parts);
}

export function withOneLineEnd(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
