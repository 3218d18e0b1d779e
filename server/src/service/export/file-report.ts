import { groupBy, tally } from '../../base/collections';
import { type Cell, csvFile } from '../../base/csv';
import { countOf } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { extensionOf, kindOf, stemOf } from '../../corpus/file-kinds';
import type { Workspace } from '../../corpus/workspace';
import { bySuspicion, type Finding } from '../../protocol/finding';
import { missingGrid, missingPart } from '../../rules/file-faults';
import type { Analysis } from '../analysis';
import { fileFinding } from '../check/findings';
import { explainBare, recordingsWithoutGrid } from '../check/pairing';
import { rounded } from './columns';
import { harmsTraining } from './harm';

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
  'exclude_because',
];
/** A spreadsheet's cell holds 32,767 characters. */
const MOST_DETAILS = 20;

/** An analysis's findings by file. */
export class FileReport {
  private readonly rows: readonly FileRow[];

  constructor(
    analysis: Analysis,
    private readonly nameOf: (path: string) => string,
  ) {
    this.rows = fileRows(analysis);
  }

  get hasFaults(): boolean {
    return this.rows.some(({ status }) => status === 'error' || status === 'warning');
  }

  /** "2 error, 5 suspect, 993 ok". */
  get summary(): string {
    const counts = tally(this.rows.map(({ status }) => status));
    return STATUSES.flatMap((status) => (counts.has(status) ? `${counts.get(status)} ${status}` : [])).join(
      ', ',
    );
  }

  get csv(): string {
    const cellsOf = (row: FileRow): Cell[] => [
      row.id,
      this.nameOf(row.path),
      row.status,
      ...findingCells(row),
      reasonToExclude(row),
    ];
    return csvFile(COLUMNS, this.rows.map(cellsOf));
  }

  /**
   * Training programs read a bare id a line. A name in .csv gets the files with the reasons.
   * @returns "3 files to leave out: 2 for suspect-alignment, 1 for interval-gap".
   */
  writeExclusions(workspace: Workspace, path: string, from?: Status): string {
    const exclusions = exclusionsOf(this.rows, this.nameOf, from);
    const reasons = exclusions.map(({ file, rule, reason }) => [file, rule, reason]);
    const ids = exclusions.map(({ id }) => `${id}\n`).join('');
    workspace.write(path, extensionOf(path) === 'csv' ? csvFile(['file', 'rule', 'reason'], reasons) : ids);
    const counts = [...tally(exclusions.map(({ rule }) => rule))].sort((a, b) => b[1] - a[1]);
    const causes = counts.map(([rule, count]) => `${count} for ${rule}`).join(', ');
    return `${countOf(exclusions.length, 'file')} to leave out${causes && `: ${causes}`}`;
  }
}

/** Every grid, sound or not, so that a file that is missing from the report was never checked. */
function fileRows(analysis: Analysis): FileRow[] {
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

interface Exclusion {
  readonly id: string;
  readonly file: string;
  readonly reason: string;
  readonly rule: string;
}

/**
 * The utterances that would harm the training of a voice or, with `from`, those whose status is that or worse.
 * Where two grids share an id, all go by their paths.
 */
function exclusionsOf(
  rows: readonly FileRow[],
  nameOf: (path: string) => string,
  from?: Status,
): Exclusion[] {
  const utterances = rows.filter(({ isUtterance }) => isUtterance);
  const areIdsUnique = new Set(utterances.map(({ id }) => id)).size === utterances.length;
  const counts = from && ((finding: Finding): boolean => rankOf(finding) <= STATUSES.indexOf(from));
  return utterances.flatMap(({ id, path, findings }) => {
    const cause = worstOf(findings.filter(counts ?? harmsTraining));
    if (!cause) return [];
    return {
      id: areIdsUnique || id !== stemOf(path) ? id : nameOf(path),
      file: nameOf(path),
      reason: describe(cause),
      rule: cause.rule,
    };
  });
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

function rankOf(finding: Finding): number {
  return STATUSES.indexOf(statusOf(finding));
}

function byGravity(a: Finding, b: Finding): number {
  return rankOf(a) - rankOf(b) || bySuspicion(a, b);
}

function worstOf(findings: readonly Finding[]): Finding | undefined {
  return findings.toSorted(byGravity).at(0);
}

function describe({ start, line, message }: Finding): string {
  return `${start === undefined ? `Line ${line}` : `At ${start.toFixed(2)} s`}: ${message}`;
}

function reasonToExclude({ isUtterance, findings }: FileRow): Cell {
  const cause = worstOf(isUtterance ? findings.filter(harmsTraining) : []);
  return cause && describe(cause);
}

function findingCells({ findings }: FileRow): Cell[] {
  const counts = tally(findings.map(statusOf));
  const suspicion = findings.reduce(
    (most, finding) => Math.max(most, finding.suspicion ?? -Infinity),
    -Infinity,
  );
  const details = findings.toSorted(byGravity).slice(0, MOST_DETAILS).map(describe);
  if (findings.length > MOST_DETAILS) details.push(`And ${findings.length - MOST_DETAILS} more`);
  return [
    ...STATUSES.slice(0, -1).map((status) => counts.get(status) ?? 0),
    rounded(suspicion, 3),
    [...new Set(findings.map(({ rule }) => rule))].join(' '),
    details.join(' | '),
  ];
}
