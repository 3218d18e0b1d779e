import { firstWhere, median } from '../base/numbers';
import type { TierData } from '../textgrid/grid';
import { isNoise, readWritten } from './labels';
import { memoise } from './memo';
import { readPinyin } from '../languages/mandarin/pinyin';
import { NEAR_EDGE_SEC } from '../base/tolerances';

/** Enough to tell what a tier holds, in a time that does not grow with the tier. */
const SAMPLE_SIZE = 64;

const pinyinIn = memoise((label) => readPinyin(readWritten(label).text));

/** The first items of a tier that are neither pauses nor noise. */
export class TierSample {
  readonly items: number[] = [];
  readonly labels: string[] = [];

  constructor(
    readonly tier: TierData,
    private readonly isPause: (label: string) => boolean,
  ) {
    for (let item = 0; item < tier.labels.length && this.items.length < SAMPLE_SIZE; item++) {
      const label = tier.labels[item];
      if (isPause(label) || isNoise(label)) continue;
      this.items.push(item);
      this.labels.push(label);
    }
  }

  /** The share of labels that pass a test; 0 for no labels. */
  share(test: (label: string) => boolean): number {
    let count = 0;
    for (const label of this.labels) if (test(label)) count++;
    return count / Math.max(1, this.labels.length);
  }

  get medianSec(): number {
    return median(this.items.map((item) => this.tier.ends[item] - this.tier.starts[item]));
  }

  /** Most labels are several words. */
  get isRunningText(): boolean {
    return (
      this.share(
        (label) => /\p{L}\S* +\S*\p{L}/u.test(label.slice(0, 200)) || readWritten(label).hanCount > 4,
      ) >= 0.4
    );
  }

  /** The share of items, but for the last, that the next one follows without a gap. */
  get shareAbutting(): number {
    const { items, tier } = this;
    const abutting = items.filter((item, at) => tier.starts[items[at + 1]] - tier.ends[item] < NEAR_EDGE_SEC);
    return abutting.length / Math.max(1, items.length - 1);
  }

  /** The share of items whose middles lie in something that is said on another tier. */
  shareWithin({ ends, labels }: TierData): number {
    const isWithin = (item: number): boolean => {
      const middle = (this.tier.starts[item] + this.tier.ends[item]) / 2;
      return !this.isPause(labels[firstWhere(labels.length, (index) => ends[index] > middle)] ?? '');
    };
    return this.items.filter(isWithin).length / Math.max(1, this.items.length);
  }

  /** Whether nothing is said on this tier just after a time, or just before it. */
  stopsAt(time: number): boolean {
    const { ends, labels } = this.tier;
    return [time - NEAR_EDGE_SEC, time + NEAR_EDGE_SEC].some((near) =>
      this.isPause(labels[firstWhere(labels.length, (index) => ends[index] > near)] ?? ''),
    );
  }

  get isChinese(): boolean {
    return this.share((label) => readWritten(label).hanCount > 0) >= 0.6;
  }

  /** One Chinese character an interval, or two for erhua. */
  get isCharacters(): boolean {
    const isOneSyllable = (label: string): boolean => {
      const { hanCount, text } = readWritten(label);
      return hanCount <= 1 || (hanCount === 2 && text.endsWith('儿'));
    };
    return this.isChinese && this.share(isOneSyllable) >= 0.97;
  }

  /** Whole pinyin syllables. Toneless ones need a spelling that other languages' syllables lack. */
  get isPinyin(): boolean {
    return (
      this.share((label) => pinyinIn(label) !== null) >= 0.85 &&
      this.labels.some((label) => pinyinIn(label)?.initial) &&
      this.labels.some((label) => /[1-5]|^(?:zh|x|q)|ng|ao|[āǎēěīǐōǒūǔ]/.test(label))
    );
  }

  /** The share of items that end where an interval of another tier ends. */
  shareEndingWith(other: TierData): number {
    const isOnEdge = (item: number): boolean => {
      const time = this.tier.ends[item];
      const nearest = firstWhere(other.ends.length, (index) => other.ends[index] >= time - NEAR_EDGE_SEC);
      return other.ends[nearest] <= time + NEAR_EDGE_SEC;
    };
    return this.items.filter(isOnEdge).length / Math.max(1, this.items.length);
  }
}
