import type { Config } from '../../base/config';
import { editBetween, type Span, type SpanEdit } from '../../base/span';
import { inferLayout } from '../../prosody/layout';
import type { ItemRef, Speech, Syllable } from '../../prosody/speech';
import { buildSpeeches } from '../../prosody/structure';
import type { GridChange } from '../../protocol/grid-change';
import type { GridData, TierData } from '../../textgrid/grid';
import type { Annotation } from '../annotation';
import {
  levelOf,
  MAX_SENTENCE_LENGTH,
  type Pair,
  pairCharacters,
  pairUp,
  readSentence,
  type Sentence,
  soundAlike,
  type Spoken,
  type Token,
} from './sentence';

export const JOINED_TIERS = { pinyin: 'pinyin', characters: 'characters' };

/** A syllable of the prosody text, at the times of its phones. */
export interface Timed extends Spoken {
  readonly start: number;
  readonly end: number;
  /** The phone that carries its tone. */
  readonly phone: ItemRef;
}

/** A grid of phones with two more tiers from its sentence in the prosody text, which their labels lead back to. */
export class JoinedGrid implements GridData {
  readonly start: number;
  readonly end: number;
  readonly tiers: readonly TierData[];
  /** How many of the tiers are the file's own. They come first. */
  readonly ownTierCount: number;

  private constructor(
    own: GridData,
    readonly sentence: Sentence,
    readonly syllables: readonly Timed[],
  ) {
    const tier = (name: string, labelOf: (syllable: Timed) => string): TierData => ({
      kind: 'interval',
      name,
      start: own.start,
      end: own.end,
      starts: syllables.map(({ start }) => start),
      ends: syllables.map(({ end }) => end),
      labels: syllables.map(labelOf),
    });
    ({ start: this.start, end: this.end } = own);
    this.ownTierCount = own.tiers.length;
    this.tiers = [
      ...own.tiers,
      tier(JOINED_TIERS.pinyin, ({ pinyin }) => pinyin?.text ?? ''),
      tier(JOINED_TIERS.characters, (syllable) => {
        const { characters, level, punctuation } = writingOf(sentence, syllable);
        return characters + (level && `#${level}`) + punctuation;
      }),
    ];
  }

  /** Undefined unless characters, pinyin and phones are all there, syllable for syllable. */
  static of(annotation: Annotation, sentenceText: string): JoinedGrid | undefined {
    if (sentenceText.length > MAX_SENTENCE_LENGTH) return undefined;
    const sentence = readSentence(sentenceText);
    const spoken = pairCharacters(sentence);
    const pairs = pairPhones(sentence, annotation);
    const isWhole =
      spoken.every(({ characters, pinyin }) => pinyin && characters.length > 0) &&
      pairs.every(([pinyin, heard]) => pinyin && heard);
    if (!isWhole || spoken.length === 0) return undefined;
    const heard = pairs.flatMap(([, syllable]) => syllable ?? []);
    const timed = spoken.map((syllable, index) => {
      const { start, end, tone, source } = heard[index];
      return { ...syllable, start, end, phone: tone?.source ?? source };
    });
    return new JoinedGrid(annotation.grid, sentence, timed);
  }

  speeches(config: Config): Speech[] {
    const named = { ...config, tiers: { ...config.tiers, syllables: JOINED_TIERS.pinyin } };
    return buildSpeeches(this, inferLayout(this, named), named);
  }

  /** Where a label stands in the sentence; undefined for the file's own tiers. A tone is shown on its pinyin. */
  spanOf({ tier, item }: ItemRef, isTone = false): Span | undefined {
    if (tier < this.ownTierCount) {
      const isCarrier = ({ phone }: Timed): boolean => phone.tier === tier && phone.item === item;
      return isTone ? this.syllables.find(isCarrier)?.pinyin : undefined;
    }
    const { pinyin, characters } = this.syllables[item];
    if (tier === this.ownTierCount) return pinyin;
    const last = characters[characters.length - 1];
    return { start: characters[0].start, end: (last.marks.at(-1) ?? last).end };
  }

  /** Splits a fix into what it does to the file and to the sentence. The joined tiers' times follow the phones. */
  split(changes: readonly GridChange[]): { changes: GridChange[]; sentenceEdits: SpanEdit[] } {
    const isOwn = (change: GridChange): boolean => 'tier' in change && change.tier < this.ownTierCount;
    const sentenceEdits = changes.flatMap((change) => {
      if (change.kind !== 'setLabel' || isOwn(change)) return [];
      const { start, end } = this.spanOf(change) ?? { start: 0, end: 0 };
      const tailEnd = this.syllables[change.item].characters.at(-1)?.tailEnd;
      const old = this.sentence.text.slice(start, change.tier === this.ownTierCount ? end : tailEnd);
      const edit = editBetween(old.trimEnd(), change.label);
      return { start: start + edit.start, end: start + edit.end, text: edit.text };
    });
    return { changes: changes.filter(isOwn), sentenceEdits };
  }
}

/** A syllable's characters, the break level after them (or none), and the punctuation that follows. */
export function writingOf(
  { text }: Sentence,
  { characters }: Spoken,
): { characters: string; level: string; punctuation: string } {
  const last = characters[characters.length - 1];
  const edges = [last.end, ...last.marks.flatMap(({ start, end }) => [start, end]), last.tailEnd];
  const between = edges.flatMap((edge, index) => (index % 2 === 0 ? text.slice(edge, edges[index + 1]) : []));
  const levels = last.marks.map(levelOf).filter((level) => /^[1-4]$/.test(level));
  return {
    characters: characters.map((character) => character.text).join(''),
    level: levels.sort().at(-1) ?? '',
    punctuation: between.join('').trimEnd(),
  };
}

/** Pairs the pinyin with the syllables that the phones make up. */
export function pairPhones({ pinyin = [] }: Sentence, { speeches }: Annotation): Pair<Token, Syllable>[] {
  const heard = speeches.at(0)?.syllables ?? [];
  return pairUp(pinyin, heard, ({ text }, syllable) => soundAlike(text, syllable));
}
