import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Habit } from '../../protocol/finding';
import { type Flag, strongest } from '../models/flags';
import type { Analysis } from '../analysis';
import type { Rewriter } from '../rewriter';
import { habitsAmong } from './habits';
import { type Undo, undoAll } from './history';
import { UndoableRewriter } from './undoable';

export function idOfFlag({ finding: { rule, tier, start, end, given } }: Flag): string {
  return JSON.stringify([rule, tier, start, end, given]);
}

/** The corpus's flags, strongest first, with one for each recurring fault; or else the places of the fault `only`. */
export async function queuedFlags(
  analysis: Analysis,
  only?: string,
): Promise<{ flag: Flag; habit?: Habit }[]> {
  await analysis.whenJudged();
  const flags = strongest(analysis.results.paths.flatMap((path) => analysis.results.flagsOf(path)));
  if (only !== undefined) return flags.flatMap((flag) => (flag.finding.habit === only ? { flag } : []));
  const habits = habitsAmong(flags.map(({ finding }) => finding));
  const habitOf = ({ finding }: Flag): Habit | undefined => habits.get(finding.habit ?? '');
  const rows = groupBy(flags, (flag) => habitOf(flag) ?? flag).values();
  return Array.from(rows, (own) => ({ flag: own.find(({ fix }) => fix) ?? own[0], habit: habitOf(own[0]) }));
}

/** Accepts or keeps some flags of one grid. It is judged as it is now, since a fix names its label by position. */
export async function decideFlags(
  analysis: Analysis,
  rewriter: Rewriter,
  { path, ids, accepts }: { path: string; ids: readonly string[]; accepts: boolean },
): Promise<Undo> {
  await analysis.recheck(path);
  const wanted = new Set(ids);
  const flags = analysis.results.flagsOf(path).filter((flag) => wanted.has(idOfFlag(flag)));
  if (flags.length === 0) throw new UserError('This flag is gone: its label has changed.');
  if (accepts) return accept(analysis, new UndoableRewriter(rewriter), path, flags);
  const takeBack = analysis.decisions.keep(flags.map(({ finding }) => finding));
  analysis.results.announce(path);
  return () => {
    takeBack();
    analysis.results.announce(path);
  };
}

/** Applies their fixes as one edit. */
async function accept(
  { corpus, decisions }: Analysis,
  rewriter: UndoableRewriter,
  path: string,
  flags: readonly Flag[],
): Promise<Undo> {
  const fixes = flags.flatMap(({ fix }) => fix ?? []);
  if (fixes.length === 0) throw new UserError('This flag has no fix: correct the label by hand, or keep it.');
  const [{ title }] = fixes;
  const before = corpus.annotation(path);
  // Flags of one fault may share a change.
  const changes = new Map(
    fixes.flatMap((fix) => fix.changes).map((change) => [JSON.stringify(change), change]),
  );
  const edits = before.editsFor([...changes.values()]);
  const passageEdits = flags.flatMap((flag) => flag.passageEdits ?? []);
  try {
    await rewriter.editPassage(path, passageEdits, title);
    if (edits.length > 0) await rewriter.edit(before, edits, title);
  } catch (error) {
    await undoAll(rewriter.undos)();
    throw error;
  }
  const noted = decisions.noteAccepted(flags.flatMap(({ fix, finding }) => (fix ? finding : [])));
  return undoAll([noted, ...rewriter.undos]);
}
