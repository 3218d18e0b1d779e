import { once } from 'node:events';
import { isAbsolute, relative } from 'node:path';
import type { Failure } from '../base/errors';
import { isWithin } from '../base/paths';
import { cellTexts, type Table } from '../base/table';
import { modelName, type ModelState } from '../protocol/overview';
import type { Rewritten } from '../service/rewriter';

const workingFolder = process.cwd();
/** Control characters other than tabs and line ends. */
const TERMINAL_COMMAND = /[^\P{Cc}\t\r\n]|\r(?!\n)/gu;

/** A path that opens from the current folder: relative below it, absolute elsewhere. */
export function displayPath(path: string): string {
  return (isAbsolute(path) && isWithin(workingFolder, path) && relative(workingFolder, path)) || path;
}

/** Every result goes through here. A pipe gets it as it is, and a terminal nothing that could drive it. */
function write(content: string | Uint8Array): boolean {
  if (!process.stdout.isTTY) return process.stdout.write(content);
  return process.stdout.write(Buffer.from(content).toString().replace(TERMINAL_COMMAND, printable));
}

export function print(line: string): void {
  write(`${line}\n`);
}

/** For long results: waits for a slow reader. */
export async function send(content: string | Uint8Array): Promise<void> {
  if (!write(content)) await once(process.stdout, 'drain');
}

/** For text with our own colours, whose other parts the caller has made `printable`. */
export function printStyled(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Progress and remarks go to standard error. */
export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Shows control characters as escapes, so that a label cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) =>
    character === '\t' ? ' ' : `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** How many terminal cells a text takes: two for East Asian wide characters, none for combining marks. */
export function cellWidth(text: string): number {
  const wide = text.match(/[\p{Script=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/gu)?.length ?? 0;
  return [...text.replace(/\p{Mark}/gu, '')].length + wide;
}

export function printTables(tables: readonly Table[], format: string): void {
  if (format === 'json') printJson(tables);
  else print(tables.map(formatTable).join('\n\n'));
}

function formatTable(table: Table): string {
  const { title, columns, rows, note } = table;
  const isNumeric = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const cells = cellTexts(table).map((row) => row.map(printable));
  const widths = columns.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, cellWidth(row[column] ?? '')), 0),
  );
  const lines = cells.map((row) =>
    row
      .map((cell, column) => {
        const padding = ' '.repeat(widths[column] - cellWidth(cell));
        return isNumeric[column] ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd(),
  );
  const rule = widths.map((width) => '-'.repeat(width)).join('  ');
  return [printable(title), lines[0], rule, ...lines.slice(1), ...(note ? [note] : [])].join('\n');
}

/** Names the files that a command could not change, and makes the exit status say so. */
export function reportUnchanged({ failures }: Rewritten, what: string): void {
  for (const { path, cause } of failures) remark(`${displayPath(path)} ${what}: ${cause}`);
  if (failures.length > 0) process.exitCode = 2;
}

/** Names every file that could not be used in full, and makes the exit status say so. */
export function reportFailures(failures: readonly Failure[]): void {
  new Set(failures.map(({ path, cause }) => `${displayPath(path)}: ${cause}`)).forEach(remark);
  if (failures.length > 0) process.exitCode ||= 1;
}

/** Names the models that judged nothing. One that failed leaves the check incomplete. */
export function reportIdleModels(models: readonly ModelState[]): void {
  for (const model of models) {
    const { status, detail } = model;
    if (status === 'waiting' || status === 'failed') remark(`${modelName(model)}: ${detail}`);
    if (status === 'failed') process.exitCode = 2;
  }
}
