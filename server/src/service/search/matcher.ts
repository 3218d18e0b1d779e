import { basename } from 'node:path';
import { stemOf } from '../../corpus/file-kinds';
import { timesAt } from '../../textgrid/items';
import { pausesBeside } from './pauses';
import type { Comparison, Condition, Query } from './query';
import { type Searchable, tierChoice } from './searchable';
import { labelTest, nameTest, type TextTest, type TextValue } from './text-value';
import { beside, heldBy, holderOf, type Track } from './track';

type ItemTest = (at: number) => boolean;
/** Prepares a condition for the items of one track. */
type TrackTest = (grid: Searchable, track: Track) => ItemTest;

const isLabelled = (label: string): boolean => label.trim() !== '';

/** Amounts are compared to the nanosecond, since 0.3 - 0.1 is not quite 0.2. NaN meets no condition. */
export function compares(value: number, comparison: Comparison, amount: number): boolean {
  const excess = Math.round((value - amount) * 1e9);
  if (Number.isNaN(excess)) return false;
  return comparison.includes(excess === 0 ? '=' : excess > 0 ? '>' : '<');
}

/** Whether a condition needs F0, which a Matcher leaves to others. */
export function needsSound(condition: Condition): boolean {
  return condition.key === 'melody' || (condition.key === 'amount' && condition.quantity.startsWith('f0'));
}

/** Applies the conditions of a query that a grid alone can decide. */
export class Matcher {
  private readonly fileTests: ((path: string) => boolean)[] = [];
  private readonly tierFilters: ((grid: Searchable) => readonly Track[])[] = [];
  private readonly labelTests: TextTest[] = [];
  private readonly trackTests: TrackTest[] = [];
  private wantedText?: string;

  /** @param nameOf A file's path within the corpus. */
  constructor(query: Query, nameOf: (path: string) => string) {
    const asksForBlanks = query.some(({ key, isNegated }) => (key === 'label' && !isNegated) || key === 'is');
    if (!asksForBlanks) this.labelTests.push(isLabelled);
    for (const condition of query.filter((each) => !needsSound(each))) {
      const signed = <T>(test: (subject: T) => boolean): ((subject: T) => boolean) =>
        condition.isNegated ? (subject) => !test(subject) : test;
      if (condition.key === 'file') {
        const test = fileTest(condition.value);
        this.fileTests.push(signed((path: string) => test(nameOf(path).replaceAll('\\', '/'))));
      } else if (condition.key === 'tier') {
        const choice = tierChoice(condition.value);
        this.tierFilters.push((grid) => {
          const named = grid.tracksOf(choice);
          return condition.isNegated ? grid.tracks.filter((track) => !named.includes(track)) : named;
        });
      } else if (condition.key === 'label') {
        this.labelTests.push(signed(labelTest(condition.value)));
        if (!condition.isNegated) this.wantedText ??= condition.value.text?.normalize();
      } else if (condition.key !== 'sample' && condition.key !== 'seed') {
        const prepare = trackTest(condition);
        this.trackTests.push((grid, track) => signed(prepare(grid, track)));
      }
    }
  }

  admitsFile(path: string): boolean {
    return this.fileTests.every((test) => test(path));
  }

  tracksIn(grid: Searchable): readonly Track[] {
    const [first = grid.tracks, ...others] = this.tierFilters.map((filter) => filter(grid));
    return others.length === 0
      ? first
      : first.filter((track) => others.every((other) => other.includes(track)));
  }

  select(grid: Searchable, track: Track): number[] {
    const { labels } = track;
    if (this.wantedText && track.tier !== undefined && !grid.mayHold(this.wantedText)) return [];
    const [hasLabel = () => true, ...otherLabelTests] = this.labelTests;
    let ats: number[] = [];
    for (let at = 0; at < labels.length; at++) if (hasLabel(labels[at])) ats.push(at);
    for (const test of otherLabelTests) ats = ats.filter((at) => test(labels[at]));
    for (const prepare of this.trackTests) if (ats.length > 0) ats = ats.filter(prepare(grid, track));
    return ats;
  }
}

/** Plain text is a file's name, with or without its extension, or a folder or path within the corpus. */
function fileTest(value: TextValue): TextTest {
  if (value.regex) return labelTest(value);
  const wanted = value.text
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^\.\/|\/$/g, '');
  return (name) => {
    const path = name.normalize();
    return (
      `/${path}/`.includes(`/${wanted}/`) ||
      `/${path.slice(0, -basename(path).length)}${stemOf(path)}`.endsWith(`/${wanted}`)
    );
  };
}

function trackTest(condition: Condition): TrackTest {
  switch (condition.key) {
    case 'speaker': {
      const test = nameTest(condition.value);
      return (grid, track) => {
        const speakerAt = grid.speakersOf(track);
        return (at) => test(speakerAt(at));
      };
    }
    case 'is':
      return ({ layout }, { labels }) =>
        (at) =>
          condition.kind === 'any' || layout.isPause(labels[at]) === (condition.kind === 'pause');
    case 'amount':
      return (grid, track) => {
        const valueAt = timing(condition.quantity, grid, track);
        return (at) => compares(valueAt(at), condition.comparison, condition.amount);
      };
    case 'context':
      return contextTest(condition);
    default:
      throw new Error(`${condition.key} is no test of a track`);
  }
}

function timing(quantity: string, grid: Searchable, track: Track): (at: number) => number {
  const { starts, ends } = track;
  if (quantity.startsWith('pause')) return pausesBeside(grid, track, quantity === 'pause-after' ? 1 : -1);
  if (quantity === 'dur') return (at) => ends[at] - starts[at];
  return (at) => (quantity === 'start' ? starts : ends)[at];
}

function contextTest({ relation, steps, tier, value }: Extract<Condition, { key: 'context' }>): TrackTest {
  const hasLabel = value ? labelTest(value) : isLabelled;
  const choice = tier === undefined ? undefined : tierChoice({ text: tier });
  const direction = relation === 'next' || relation === 'last' ? 1 : -1;
  const fits = ({ labels }: Track, at: number): boolean =>
    at >= 0 && at < labels.length && hasLabel(labels[at]);

  function holds(grid: Searchable, track: Track, at: number, other: Track): boolean {
    const range = timesAt(track, at);
    if (relation === 'prev' || relation === 'next') {
      const nearest = other === track ? at + direction : beside(other, range, direction);
      return fits(other, nearest + direction * (steps - 1));
    }
    if (relation === 'has') {
      const { from, to } = heldBy(other, range);
      for (let inside = from; inside < to; inside++) if (fits(other, inside)) return true;
      return false;
    }
    const holder = holderOf(other, range);
    if (!fits(other, holder)) return false;
    if (relation === 'in') return true;
    const { isPause } = grid.layout;
    if (isPause(track.labels[at])) return false;
    let next = at + direction;
    while (next in track.labels && isPause(track.labels[next])) next += direction;
    return !(next in track.labels) || holderOf(other, timesAt(track, next)) !== holder;
  }

  return (grid, track) => {
    const others = choice ? grid.alongside(track, grid.tracksOf(choice)) : [track];
    return (at) => others.some((other) => holds(grid, track, at, other));
  };
}
