import { join } from 'node:path';
import { applyEdits, createScanner, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';
import { UserError } from '../../base/errors';
import { CONFIG_FILE, parseConfig } from '../../corpus/config-file';
import type { Corpus } from '../../corpus/corpus';
import { decodeText } from '../../textgrid/encoding';
import { encodeText } from '../../textgrid/file';

/** The intona.json files that apply to a corpus's grids. For grids that have none, it is the one that their root would have. */
export function configPathsOf(corpus: Corpus): string[] {
  const { configFiles, files } = corpus;
  const nearest = files.grid.map((grid) => configFiles.of(grid).at(0) ?? corpus.rootOf(grid));
  const pathOf = new Map([...configFiles.loaded].map(([path, file]) => [file, path]));
  return [...new Set(nearest)]
    .flatMap((each) =>
      typeof each === 'string' ? join(each, CONFIG_FILE) : ((each && pathOf.get(each)) ?? []),
    )
    .sort();
}

/** Sets one setting of an intona.json, or removes it where `value` is undefined. Comments and layout stay. */
export function writeSetting({ workspace }: Corpus, path: string, key: string[], value: unknown): void {
  workspace.exclusively(path, () => {
    const { text, ...storing } = decodeText(
      workspace.stat(path) ? workspace.read(path) : Buffer.from('{}\n'),
    );
    workspace.write(path, encodeText(withSetting(text, key, value), storing));
  });
}

export function withSetting(text: string, key: string[], value: unknown): string {
  const { config, fault } = parseConfig(text);
  if (fault) throw new UserError(`Mend ${CONFIG_FILE} first. ${fault.message}`);
  if (value === undefined) return withoutSetting(text, key);
  // Formatting would also reflow the line that holds the setting's neighbour, so a file on one line gets none.
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0];
  const isOneLine = indent === undefined && Object.keys(config).length > 0;
  const formattingOptions = isOneLine
    ? undefined
    : { insertSpaces: indent !== '\t', tabSize: indent?.length ?? 2, keepLines: true };
  // At the start of its object, a new setting cannot come between another and its comment.
  const changed = applyEdits(
    text,
    modify(text, key, value, { formattingOptions, getInsertionIndex: () => 0 }),
  );
  const newFault = parseConfig(changed).fault;
  if (newFault) throw new UserError(`${CONFIG_FILE} was left as it is: ${newFault.message}`);
  return changed;
}

/** Takes out the setting and one comma. `modify` would take the comments around it too. */
function withoutSetting(text: string, key: string[]): string {
  const tree = parseTree(text);
  const property = tree && findNodeAtLocation(tree, key)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const previous = siblings.slice(0, siblings.indexOf(property)).slice(-1);
  const scanner = createScanner(text, true);
  const commas = [property, ...previous].flatMap(({ offset, length }) => {
    scanner.setPosition(offset + length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? { offset: scanner.getTokenOffset(), length: 1 } : [];
  });
  const [start, end] = [property.offset, property.offset + property.length];
  const isAloneOnLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const offset = isAloneOnLine ? text.slice(0, start).replace(/(\r?\n)?[ \t]*$/, '').length : start;
  const spans = [{ offset, length: end - offset }, ...commas.slice(0, 1)];
  return applyEdits(
    text,
    spans.map((span) => ({ ...span, content: '' })),
  );
}
