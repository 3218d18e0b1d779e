/** The first `length` UTF-16 units, and "…" if there are more. Never splits a surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}
