import { UserError } from '../../base/errors';
import { sum } from '../../base/numbers';
import { takingTurns, TURN_MS, type Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { nameFiles } from '../name-files';
import { gridIndex } from './grid-index';
import { Matcher, needsSound } from './matcher';
import { requireNames } from './names';
import { parseQuery } from './query';
import type { FileResults, Results } from './results';
import { drawSample } from './sample';
import type { Searchable } from './searchable';
import { withTimeLimit } from './text-value';
import type { SearchOptions } from './by-sound';

export async function search(
  corpus: Corpus,
  text: string,
  work: Work,
  options: SearchOptions = {},
): Promise<Results> {
  const query = parseQuery(text);
  const bySound = query.some(needsSound)
    ? await (await import('./by-sound')).soundFilter(corpus, query, options)
    : undefined;
  const matcher = new Matcher(query, (path) => corpus.nameOf(path));
  const index = gridIndex(corpus);
  const hasRegex = query.some((condition) => 'value' in condition && condition.value?.regex);
  const guarded = <T>(labelCount: number, action: () => T): T =>
    hasRegex ? withTimeLimit(labelCount, action) : action();

  const all = index.paths;
  if (all.length === 0) throw new UserError('There is no TextGrid to search.');
  const paths = guarded(all.length, () => all.filter((path) => matcher.admitsFile(path)));
  if (paths.length === 0)
    throw new UserError(`No file meets the file: condition. They have names like ${corpus.nameOf(all[0])}.`);
  const { grids, failures } = await index.read(paths, work);
  if (grids.length === 0)
    throw new UserError(`No file could be read. ${corpus.nameOf(failures[0].path)}: ${failures[0].cause}`);
  guarded(sum(grids.map(({ itemCount }) => itemCount)), () => requireNames(query, grids));

  const files: FileResults[] = [];
  const lacking: string[] = [];
  const largest = grids.reduce((most, { itemCount }) => Math.max(most, itemCount), 0);
  let next = 0;
  const searchIn = (grid: Searchable): void => {
    const tracks = matcher.tracksIn(grid);
    const selections = tracks
      .map((track) => ({ track, ats: matcher.select(grid, track) }))
      .filter(({ ats }) => ats.length > 0);
    if (selections.length > 0) files.push({ grid, selections });
    if (tracks.length === 0) lacking.push(grid.path);
  };
  // The time limit is dear to set up, so one covers a whole turn.
  const giveWay = takingTurns(work.cancellation);
  while (next < grids.length) {
    guarded(largest, () => {
      const deadline = performance.now() + TURN_MS;
      while (next < grids.length && performance.now() <= deadline) searchIn(grids[next++]);
    });
    await giveWay();
  }

  const isLacking = lacking.length > 0 && query.some(({ key }) => key === 'tier');
  const notes = isLacking ? [`The tier is missing from ${nameFiles(corpus, lacking)}.`] : [];
  const results = { query, files, failures, notes };
  const heard = bySound && !options.skipsSound ? await bySound(results, work) : results;
  return drawSample(heard, (path) => corpus.nameOf(path));
}
