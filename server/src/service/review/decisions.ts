import { dirname, isAbsolute, join, relative } from 'node:path';
import { groupBy } from '../../base/collections';
import { messageOf, UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import { FilesAbove } from '../../corpus/files-above';
import {
  type Decision,
  formatReviewFile,
  parseReviewFile,
  REVIEW_FILE,
  type ReviewFile,
} from '../../corpus/review-file';
import { decodeUnicode } from '../../corpus/source-text';
import type { Finding } from '../../protocol/finding';
import { invalidReviewFile } from '../../rules/file-faults';
import { fileFinding } from '../check/findings';
import type { Suspect } from '../models/flags';

/** A decision outlives a small nudge of its boundary. No two junctures or syllables are this close. */
const MAX_NUDGE_SEC = 0.025;

interface Loaded {
  readonly path: string;
  readonly byFile: ReadonlyMap<string, readonly Decision[]>;
  readonly faults: readonly { line: number; message: string }[];
}

/** What people made of flags. Every review file above a grid applies to it. */
export class Decisions {
  private readonly files: FilesAbove<Loaded>;

  constructor(private readonly corpus: Corpus) {
    this.files = new FilesAbove(corpus.workspace, REVIEW_FILE, (path) => this.load(path));
  }

  /** Call when a review file has changed on disk. */
  forget(): void {
    this.files.forget();
  }

  isKept(suspect: Suspect): boolean {
    return this.files.of(suspect.file).some(({ path, byFile }) => {
      const wanted = decisionOn(suspect, path);
      return byFile.get(wanted.file)?.some((decision) => !decision.accepted && isSame(decision, wanted));
    });
  }

  /** All the decisions of the review files that apply to these grids. */
  of(gridPaths: readonly string[]): Decision[] {
    return this.filesOf(gridPaths).flatMap(({ byFile }) => [...byFile.values()].flat());
  }

  /** How many kept labels these grids have at most, and what is wrong with their review files. */
  audit(gridPaths: readonly string[]): { count: number; faults: Finding[] } {
    const loaded = this.filesOf(gridPaths);
    return {
      count: this.of(gridPaths).filter(({ accepted }) => !accepted).length,
      faults: loaded.flatMap(({ path, faults }) =>
        faults.flatMap(({ line, message }) =>
          fileFinding(path, invalidReviewFile, message, this.corpus.config(path)).map((finding) => ({
            ...finding,
            line,
            endLine: line,
          })),
        ),
      ),
    };
  }

  /** Keeps some labels of one grid. Gives a function that takes that back. */
  keep(suspects: readonly Suspect[]): () => void {
    if (!isAbsolute(suspects[0].file))
      throw new UserError('Save the file first: decisions are stored beside the corpus.');
    return this.record(suspects);
  }

  /** Notes that some flags of one grid were right. The fix stands even where that cannot be noted. */
  noteAccepted(suspects: readonly Suspect[]): () => void {
    const judged = suspects.filter(({ file, habit }) => isAbsolute(file) && habit === undefined);
    try {
      if (judged.length > 0) return this.record(judged, true);
    } catch {
      // A review file that cannot be read is reported as a finding, and a keep says why one cannot be written.
    }
    return () => undefined;
  }

  private filesOf(gridPaths: readonly string[]): Loaded[] {
    return [...new Set(gridPaths.flatMap((path) => this.files.of(path)))];
  }

  private record(suspects: readonly Suspect[], accepted?: true): () => void {
    const [{ file }] = suspects;
    const path = this.files.of(file)[0]?.path ?? join(this.corpus.rootOf(file) ?? dirname(file), REVIEW_FILE);
    const added = suspects.map((suspect) => ({
      ...decisionOn(suspect, path),
      ...opinionOf(suspect),
      accepted,
    }));
    this.update(path, (decisions) => [...decisions, ...added]);
    const lines = new Set(added.map((decision) => JSON.stringify(decision)));
    return () =>
      this.update(path, (decisions) => decisions.filter((other) => !lines.has(JSON.stringify(other))));
  }

  /** Reads the file afresh, since another window or git may have added to it. */
  private update(path: string, change: (decisions: readonly Decision[]) => Decision[]): void {
    const { workspace } = this.corpus;
    workspace.exclusively(path, () => {
      const file = workspace.stat(path) ? this.read(path) : { decisions: [], strays: [] };
      if (file.newerVersion)
        throw new UserError(`${path} was written by a newer Intona. Update Intona to add to it.`);
      workspace.write(path, formatReviewFile({ ...file, decisions: change(file.decisions) }));
    });
    this.forget();
  }

  private read(path: string): ReviewFile {
    const text = decodeUnicode(this.corpus.workspace.read(path));
    if (/[\0\ufffd]/.test(text))
      throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8, or restore it.`);
    return parseReviewFile(text);
  }

  private load(path: string): Loaded {
    try {
      const { decisions, strays, newerVersion } = this.read(path);
      const faults = newerVersion
        ? [{ line: 1, message: `This file has format version ${newerVersion}, which needs a newer Intona` }]
        : strays.slice(0, 20).map(({ line }) => ({ line, message: 'This line is not a review decision' }));
      return {
        path,
        byFile: groupBy(decisions, ({ file }) => file.replaceAll('\\', '/').normalize()),
        faults,
      };
    } catch (error) {
      return {
        path,
        byFile: new Map(),
        faults: [{ line: 1, message: `No decision was read: ${messageOf(error)}` }],
      };
    }
  }
}

function decisionOn({ file, start, end, tier, rule, given }: Suspect, reviewPath: string): Decision {
  const toMs = (sec: number): number => Number(sec.toFixed(3));
  const name = relative(dirname(reviewPath), file).replaceAll('\\', '/').normalize();
  return { file: name, start: toMs(start), end: toMs(end), tier, rule, label: given };
}

/** A habit is decided for all its places at once, which says nothing of any one suspicion. */
function opinionOf({ suggested, suspicion, modelSuspicion = suspicion, habit }: Suspect): Partial<Decision> {
  return habit === undefined ? { suggested, suspicion: Number(modelSuspicion.toFixed(2)) } : {};
}

function isSame(a: Decision, b: Decision): boolean {
  const isAtSameTime =
    Math.abs(a.start - b.start) <= MAX_NUDGE_SEC && Math.abs(a.end - b.end) <= MAX_NUDGE_SEC;
  return isAtSameTime && a.rule === b.rule && a.tier === b.tier && a.label === b.label;
}
