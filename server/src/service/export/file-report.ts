import { groupBy, tally } from '../../base/collections';
import { type Cell, csvFile } from '../../base/csv';
import type { Corpus } from '../../corpus/corpus';
import { kindOf, stemOf } from '../../corpus/file-kinds';
import type { Finding } from '../../protocol/finding';
import { missingGrid, missingPart } from '../../rules/file-faults';
import type { Analysis } from '../analysis';
import { fileFinding } from '../check/findings';
import { explainBare, recordingsWithoutGrid } from '../check/pairing';
import { rounded } from './columns';

export const STATUSES = ['error', 'warning', 'suspect', 'ok'] as const;
export type Status = (typeof STATUSES)[number];

/** One grid with its passage in a companion text, a passage that has no grid, or another file with findings. */
interface FileRow {
  readonly id: string;
  readonly path: string;
  readonly status: Status;
  /** False for a file such as intona.json, which no list of utterances should name. */
  readonly isUtterance: boolean;
  readonly findings: readonly Finding[];
}

const COLUMNS = [
  'id',
  'file',
  'status',
  'errors',
  'warnings',
  'suspects',
  'highest_suspicion',
  'rules',
  'details',
];
/** A spreadsheet's cell holds 32,767 characters. */
const MOST_DETAILS = 20;

/** Every grid, sound or not, so that a file that is missing from the report was never checked. */
export function fileRows(analysis: Analysis): FileRow[] {
  const { corpus } = analysis;
  const grids = new Set(corpus.files.grid);
  const homeOf = ({ file, id }: Finding): string =>
    id === undefined ? file : (corpus.companions.gridsOf(file).get(id) ?? `${file}\0${id}`);
  const shown = analysis.findings().filter(({ severity }) => severity !== 'hint');
  const byFile = groupBy(shown, ({ file }) => file);
  for (const path of corpus.companions.paths)
    byFile.set(path, withAllMissing(corpus, path, byFile.get(path) ?? []));
  // `check` counts the recordings without a grid where they are many.
  for (const path of recordingsWithoutGrid(corpus))
    byFile.set(path, fileFinding(path, missingGrid, explainBare(path), corpus.config(path)));
  const byHome = groupBy([...byFile.values()].flat(), homeOf);
  return [...new Set([...grids, ...byHome.keys()])].map((home) => {
    const [path, id] = home.split('\0') as [string, string?];
    const findings = byHome.get(home) ?? [];
    const status = STATUSES.find((each) => findings.some((finding) => statusOf(finding) === each)) ?? 'ok';
    return {
      id: id ?? stemOf(path),
      path,
      status,
      isUtterance: id !== undefined || grids.has(path) || kindOf(path) === 'audio',
      findings,
    };
  });
}

export function reportCsv(rows: readonly FileRow[], nameOf: (path: string) => string): string {
  return csvFile(
    COLUMNS,
    rows.map((row) => [row.id, nameOf(row.path), row.status, ...findingCells(row)]),
  );
}

/** The ids whose status is `from` or worse, a line each. Where two grids share an id, all go by their paths. */
export function exclusionList(
  rows: readonly FileRow[],
  from: Status,
  nameOf: (path: string) => string,
): string {
  const utterances = rows.filter(({ isUtterance }) => isUtterance);
  const areIdsUnique = new Set(utterances.map(({ id }) => id)).size === utterances.length;
  return utterances
    .filter(({ status }) => STATUSES.indexOf(status) <= STATUSES.indexOf(from))
    .map(({ id, path }) => `${areIdsUnique || id !== stemOf(path) ? id : nameOf(path)}\n`)
    .join('');
}

/** "2 error, 5 suspect, 993 ok". */
export function summariseRows(rows: readonly FileRow[]): string {
  const counts = tally(rows.map(({ status }) => status));
  return STATUSES.flatMap((status) => (counts.has(status) ? `${counts.get(status)} ${status}` : [])).join(
    ', ',
  );
}

/** `check` lists only the first of many missing files, and a report needs all. */
function withAllMissing({ companions }: Corpus, path: string, findings: readonly Finding[]): Finding[] {
  const text = companions.read(path);
  const missing = findings.filter(({ rule, severity }) => rule === missingPart.id && severity !== 'info');
  if (!text || missing.length === 0) return [...findings];
  const known = new Set([...missing.map(({ id }) => id), ...companions.gridsOf(path).keys()]);
  const unlisted = text.passages.filter(({ id }) => !known.has(id));
  return findings.concat(
    unlisted.map(({ id, line }) => ({
      ...missing[0],
      id,
      line: line + 1,
      message: `${id} has no ${text.format.terms.grid}`,
    })),
  );
}

function statusOf({ severity, suspicion }: Finding): Status {
  if (severity === 'error' || severity === 'warning') return severity;
  return suspicion === undefined ? 'ok' : 'suspect';
}

function findingCells({ findings }: FileRow): Cell[] {
  const counts = tally(findings.map(statusOf));
  const suspicion = findings.reduce(
    (most, finding) => Math.max(most, finding.suspicion ?? -Infinity),
    -Infinity,
  );
  const details = findings
    .toSorted((a, b) => STATUSES.indexOf(statusOf(a)) - STATUSES.indexOf(statusOf(b)))
    .slice(0, MOST_DETAILS)
    .map(
      ({ start, line, message }) =>
        `${start === undefined ? `Line ${line}` : `At ${start.toFixed(2)} s`}: ${message}`,
    );
  if (findings.length > MOST_DETAILS) details.push(`And ${findings.length - MOST_DETAILS} more`);
  return [
    ...STATUSES.slice(0, -1).map((status) => counts.get(status) ?? 0),
    rounded(suspicion, 3),
    [...new Set(findings.map(({ rule }) => rule))].join(' '),
    details.join(' | '),
  ];
}
