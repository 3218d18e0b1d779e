import { sep } from 'node:path';
import { getOrAdd } from '../../base/collections';

const WILDCARDS: Record<string, string | undefined> = {
  '{speaker}': '([^/]+?)',
  '**/': '(?:[^/]+/)*',
  '*': '[^/]*?',
  '?': '[^/]',
  '#': '\\d',
  '[#]': '#',
  '{': '(',
  '}': ')',
};

const compiled = new Map<string, RegExp>();

function compile(pattern: string): RegExp {
  const source = pattern
    .normalize()
    .replace(/\\/g, '/')
    .replace(/\.(?:textgrid|eaf|interval|wav)$/i, '')
    .replace(/\*\*$/, '**/*')
    .replace(
      /\{speaker\}|\*\*\/|\[#\]|[^\w/]/gu,
      (token) => WILDCARDS[token] ?? token.replace(/[$()+.[\]^|]/, '\\$&'),
    );
  return new RegExp(`/${source}$`, 'i');
}

/** A path as patterns see it: with forward slashes, and without its extension. */
export function plainPath(path: string): string {
  return (sep === '/' ? path : path.replaceAll(sep, '/')).replace(/\.[^./]*$/, '').normalize();
}

/**
 * Matches a pattern such as `{speaker}/*` against the end of a plain path.
 * Gives the part in braces, an empty text if there are none, and undefined if the path does not match.
 * Two patterns with ` + ` between them give the two parts of a name.
 */
export function matchPattern(pattern: string, path: string): string | undefined {
  const parts = /^(.*\}.*) \+ (.*\{.*)$/
    .exec(pattern)
    ?.slice(1)
    .map((part) => matchPattern(part, path));
  if (parts) return parts.includes(undefined) ? undefined : parts.join('-');
  const match = getOrAdd(compiled, pattern, () => compile(pattern)).exec(path);
  return match ? (match.at(1) ?? '') : undefined;
}
