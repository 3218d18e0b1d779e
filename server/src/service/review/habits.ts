import { groupBy } from '../../base/collections';
import type { Finding, Habit } from '../../protocol/finding';

/** Fewer places than this are quicker to review one by one. */
const LEAST_PLACES = 5;

/** The faults that recur among some findings, by name. */
export function habitsAmong(findings: readonly Finding[]): Map<string, Habit> {
  const habits = [...groupBy(findings, ({ habit }) => habit ?? '')]
    .filter(([name, places]) => name !== '' && places.length >= LEAST_PLACES)
    .map(([name, places]) => ({
      name,
      places: places.length,
      files: new Set(places.map(({ file }) => file)).size,
    }));
  return new Map(habits.map((habit) => [habit.name, habit]));
}
