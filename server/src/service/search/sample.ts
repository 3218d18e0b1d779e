import { describeErrorRate } from '../../base/error-rate';
import { UserError } from '../../base/errors';
import { hashText, Random } from '../../base/random';
import { countOf } from '../../base/units';
import { countResults, keepResults, type Results } from './results';

/**
 * Applies `sample:N`. Each item draws its lot from its file's name, its place and the seed, so a sample is the same
 * on any machine, and a larger one holds the smaller.
 */
export function drawSample(results: Results, nameOf: (path: string) => string): Results {
  const numberOf = (key: 'sample' | 'seed'): number | undefined =>
    results.query.flatMap((condition) => (condition.key === key ? condition.number : [])).at(-1);
  const [size = Infinity, seed = 1] = [numberOf('sample'), numberOf('seed')];
  const total = countResults(results.files);
  if (total <= size) return results;

  const lots = new Float64Array(total);
  let next = 0;
  for (const { grid, selections } of results.files) {
    const name = nameOf(grid.path).replaceAll('\\', '/').normalize();
    for (const { track, ats } of selections) {
      const random = new Random(hashText(`${seed}/${name}/${track.name}`));
      // Two draws make a tie all but impossible.
      const all = track.labels.map(() => random.next() + random.next() / 2 ** 32);
      for (const at of ats) lots[next++] = all[at];
    }
  }
  const highest = lots.toSorted()[size - 1];
  let kept = 0;
  next = 0;
  const files = results.files.flatMap((file) =>
    keepResults(file, () => lots[next++] <= highest && kept++ < size),
  );
  return {
    ...results,
    files,
    notes: [...results.notes, `This is a random sample of ${countOf(total, 'result')}.`],
  };
}

/** The error rate in words, where `wrong` of a sample's results were. */
export function sampleErrorRate({ query, files }: Results, wrong: number): string {
  const checked = countResults(files);
  if (!query.some(({ key }) => key === 'sample'))
    throw new UserError('--wrong needs a random sample: add sample:200 to the query.');
  if (!Number.isInteger(wrong) || wrong > checked || checked === 0)
    throw new UserError(`--wrong is a count among the sample's ${countOf(checked, 'result')}.`);
  return describeErrorRate(wrong, checked);
}
