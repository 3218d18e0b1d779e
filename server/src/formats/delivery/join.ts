import { basename, extname } from 'node:path';
import type { Config } from '../../base/config';
import { UserError } from '../../base/errors';
import { editBetween, type Span, type SpanEdit } from '../../base/span';
import { inferLayout } from '../../prosody/layout';
import type { ItemRef, Speech, Syllable } from '../../prosody/speech';
import { buildSpeeches } from '../../prosody/structure';
import type { GridChange } from '../../protocol/grid-change';
import type { GridData, TierData } from '../../textgrid/grid';
import { intervalTier } from '../../textgrid/items';
import type { JoinedGrid, OwnGrid } from '../format';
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

const JOINED_TIERS = { pinyin: 'pinyin', characters: 'characters' };

/** A syllable of the prosody text, at the times of its phones. */
interface Timed extends Spoken {
  readonly start: number;
  readonly end: number;
  /** The phone that carries its tone. */
  readonly phone: ItemRef;
}

/** A grid of phones with two more tiers from its sentence in the prosody text, which their labels lead back to. */
export class JoinedSentence implements JoinedGrid {
  readonly start: number;
  readonly end: number;
  readonly tiers: readonly TierData[];
  readonly passage: string;
  private readonly ownTierCount: number;

  private constructor(
    private readonly phones: OwnGrid,
    private readonly sentence: Sentence,
    private readonly syllables: readonly Timed[],
  ) {
    const own = phones.grid;
    this.passage = sentence.text;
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
  static of(phones: OwnGrid, sentenceText: string): JoinedSentence | undefined {
    if (sentenceText.length > MAX_SENTENCE_LENGTH) return undefined;
    const sentence = readSentence(sentenceText);
    const spoken = pairCharacters(sentence);
    const pairs = pairPhones(sentence, phones);
    const isWhole =
      spoken.every(({ characters, pinyin }) => pinyin && characters.length > 0) &&
      pairs.every(([pinyin, heard]) => pinyin && heard);
    if (!isWhole || spoken.length === 0) return undefined;
    const heard = pairs.flatMap(([, syllable]) => syllable ?? []);
    const timed = spoken.map((syllable, index) => {
      const { start, end, tone, source } = heard[index];
      return { ...syllable, start, end, phone: tone?.source ?? source };
    });
    return new JoinedSentence(phones, sentence, timed);
  }

  speeches(config: Config): Speech[] {
    const named = { ...config, tiers: { ...config.tiers, syllables: JOINED_TIERS.pinyin } };
    return buildSpeeches(this, inferLayout(this, named), named);
  }

  /** A tone is shown on its pinyin. */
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

  /** A syllable stands for its final, which carries its tone. */
  itemAt(offset: number): ItemRef | undefined {
    const holds = (start: number, end: number): boolean => start <= offset && offset < end;
    return this.syllables.find(
      ({ pinyin, characters }) =>
        (pinyin && holds(pinyin.start, pinyin.end)) ||
        characters.some(({ start, tailEnd }) => holds(start, tailEnd)),
    )?.phone;
  }

  /** The joined tiers' times follow the phones. */
  split(changes: readonly GridChange[]): { changes: GridChange[]; passageEdits: SpanEdit[] } {
    const isOwn = (change: GridChange): boolean => 'tier' in change && change.tier < this.ownTierCount;
    const passageEdits = changes.flatMap((change) => {
      if (change.kind !== 'setLabel' || isOwn(change)) return [];
      const { start, end } = this.spanOf(change) ?? { start: 0, end: 0 };
      const tailEnd = this.syllables[change.item].characters.at(-1)?.tailEnd;
      const old = this.sentence.text.slice(start, change.tier === this.ownTierCount ? end : tailEnd);
      const edit = editBetween(old.trimEnd(), change.label);
      return { start: start + edit.start, end: start + edit.end, text: edit.text };
    });
    return { changes: changes.filter(isOwn), passageEdits };
  }

  /** Phones, pinyin, characters, and breaks as points. */
  standalone(): GridData {
    const { start, end, sentence, syllables } = this;
    const { grid, layout, path } = this.phones;
    const own = grid.tiers.map(({ kind, name, start, end, starts, ends, labels }, index) => {
      // Vendors name the tier after the file.
      const isNamedForFile = index === layout.roles[0].phones && name.includes(basename(path, extname(path)));
      return { kind, name: isNamedForFile ? 'phones' : name, start, end, starts, ends, labels };
    });
    const backwards = syllables.find((each, index) => each.end <= (syllables[index - 1]?.end ?? start));
    if (backwards) throw new UserError(`its phones run backwards at ${backwards.start} s`);
    const opening = sentence.text.slice(sentence.written.start, sentence.characters[0].start);
    const written = syllables.map((syllable) => ({ ...syllable, ...writingOf(sentence, syllable) }));
    const pinyin = written.map((each) => ({ ...each, label: each.pinyin?.text ?? '' }));
    const characters = written.map((each, index) => ({
      ...each,
      label: (index === 0 ? opening : '') + each.characters + each.punctuation,
    }));
    const marked = written.filter(({ level }) => level !== '');
    const times = marked.map((each) => each.end);
    const labels = marked.map(({ level }) => level);
    const tiers: TierData[] = [
      ...own,
      intervalTier(JOINED_TIERS.pinyin, this, pinyin),
      intervalTier(JOINED_TIERS.characters, this, characters),
      { kind: 'point', name: 'breaks', start, end, starts: times, ends: times, labels },
    ];
    return { start, end, tiers };
  }
}

/** A syllable's characters, the break level after them (or none), and the punctuation that follows. */
function writingOf(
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
export function pairPhones({ pinyin = [] }: Sentence, { speeches }: OwnGrid): Pair<Token, Syllable>[] {
  const heard = speeches.at(0)?.syllables ?? [];
  return pairUp(pinyin, heard, ({ text }, syllable) => soundAlike(text, syllable));
}
