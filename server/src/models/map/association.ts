import { tally } from '../../base/collections';
import { mean, sum } from '../../base/numbers';
import { Random } from '../../base/random';

const SHUFFLES = 5;
/** In nats. With less to explain beyond chance, as where each item has a group of its own, nothing can be said. */
const LEAST_ROOM = 0.05;

/**
 * How far two groupings of the same items go together: about 0 by chance, and 1 where one follows from the other.
 * This is adjusted mutual information (Vinh, Epps and Bailey 2010) over the smaller entropy, with chance taken from shuffles.
 */
export function association(one: readonly (string | number)[], other: readonly (string | number)[]): number {
  const entropies = [entropyOf(one), entropyOf(other)];
  const sharedWith = (others: typeof other): number =>
    sum(entropies) - entropyOf(one.map((own, at) => `${own}\n${others[at]}`));
  const random = new Random(1);
  const chance = mean(Array.from({ length: SHUFFLES }, () => sharedWith(random.shuffle([...other]))));
  const room = Math.min(...entropies) - chance;
  return room > LEAST_ROOM ? Math.max(0, (sharedWith(other) - chance) / room) : 0;
}

function entropyOf(groups: readonly unknown[]): number {
  const shares = [...tally(groups).values()].map((count) => count / groups.length);
  return -sum(shares.map((share) => share * Math.log(share)));
}
