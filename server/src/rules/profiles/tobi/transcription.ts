import { getOrAdd } from '../../../base/collections';
import { firstWhere } from '../../../base/numbers';
import type { Layout, Roles } from '../../../prosody/speech';
import type { Tier } from '../../../textgrid/grid';
import { onEach, type PartRule, type Rule, type TextContext } from '../../rule';
import { forLatestGrid } from '../latest-grid';
import { breakMeaning, parseTones, type Dialect, type ToneSymbol } from './labels';

/** One speaker's ToBI tiers, with each tone and break joined to its word. */
export interface Transcription {
  readonly dialect: Dialect;
  /** Tiers without any label are left out: that part of the work has not begun. */
  readonly tones?: Tier;
  readonly breaks?: Tier;
  readonly words?: Tier;
  readonly phones?: Tier;
  /** False for tones alone that include foreign ones, which may follow another language's ToBI. */
  readonly isCertain: boolean;
  readonly junctures: readonly Juncture[];
}

/** The end of a word or, without a word tier, a break or an edge tone. */
export interface Juncture {
  readonly time: number;
  readonly word?: number;
  /** Items of the break tier. There should be one. */
  readonly breaks: number[];
  /** The tones since the juncture before. */
  readonly tones: Tone[];
  /** An illegal label is reported once, and nothing is concluded from it. */
  hasIllegalTone: boolean;
}

export interface Tone extends ToneSymbol {
  readonly tier: Tier;
  readonly item: number;
}

/** How far from a word's end a break or edge tone may stand. Labellers place them by hand. */
export const PLACEMENT_TOLERANCE_SEC = 0.04;

export function dialectOf(layout: Layout): Dialect | undefined {
  return layout.profiles.find((profile) => profile === 'gtobi' || profile === 'mae-tobi');
}

export const tobiRule = (rule: PartRule<Transcription>): Rule => onEach(transcriptionsOf, rule);

const transcriptionsOf = forLatestGrid((context): readonly Transcription[] => {
  const dialect = dialectOf(context.layout);
  return dialect ? context.layout.roles.map((roles) => transcribe(context, roles, dialect)) : [];
});

function transcribe({ grid, layout, config }: TextContext, roles: Roles, dialect: Dialect): Transcription {
  const [tones, breaks, words, phones] = [roles.tones, roles.breaks, roles.words, roles.phones].map(
    (index) =>
      index !== undefined && grid.tiers[index].labels.some((label) => label.trim() !== '')
        ? grid.tiers[index]
        : undefined,
  );
  const parsed = new Map<string, ToneSymbol[] | undefined>();
  const symbols =
    tones?.labels.map((label) => getOrAdd(parsed, label, () => parseTones(label, dialect))) ?? [];

  const junctures = words
    ? juncturesAt(words, (item) => !layout.isPause(words.labels[item]), true)
    : breaks
      ? juncturesAt(breaks, (item) => breaks.labels[item].trim() !== '')
      : juncturesAt(tones, (item) => item === symbols.length - 1 || (symbols[item]?.some(isEdge) ?? false));
  const isCertain = breaks !== undefined || config.profiles !== undefined || !symbols.includes(undefined);
  const transcription = { dialect, tones, breaks, words, phones, isCertain, junctures };
  if (junctures.length === 0) return transcription;

  breaks?.labels.forEach((label, item) => {
    if (label.trim() !== '') junctureAround(transcription, breaks.ends[item], Infinity).breaks.push(item);
  });
  if (!tones) return transcription;
  symbols.forEach((ofItem, item) => {
    if (!ofItem)
      junctureAround(transcription, tones.ends[item], PLACEMENT_TOLERANCE_SEC).hasIllegalTone = true;
    for (const symbol of ofItem ?? []) {
      const tone = { ...symbol, tier: tones, item };
      junctureOfTone(transcription, tone, ofItem?.some(isEdge) ?? false).tones.push(tone);
    }
  });
  return transcription;
}

function juncturesAt(
  tier: Tier | undefined,
  counts: (item: number) => boolean,
  areWords = false,
): Juncture[] {
  if (!tier) return [];
  const junctureAt = (item: number): Juncture => ({
    time: tier.ends[item],
    word: areWords ? item : undefined,
    breaks: [],
    tones: [],
    hasIllegalTone: false,
  });
  return [...tier.labels.keys()]
    .filter(counts)
    .map(junctureAt)
    .sort((a, b) => a.time - b.time);
}

function junctureOfTone(transcription: Transcription, tone: Tone, sharesLabelWithEdge: boolean): Juncture {
  const { junctures } = transcription;
  if (sharesLabelWithEdge) {
    return junctureAround(transcription, tone.tier.ends[tone.item], PLACEMENT_TOLERANCE_SEC);
  }
  const time = toneTime(tone);
  if (tone.kind !== 'initial' && tone.text !== '%r') return junctureAround(transcription, time, 0);
  // These two open a phrase, so they belong to the word that follows.
  const next = firstWhere(
    junctures.length,
    (index) => junctures[index].time > time + PLACEMENT_TOLERANCE_SEC,
  );
  return junctures[Math.min(next, junctures.length - 1)];
}

/** The end of the word that holds `time`, or of the word before if `time` is in a pause or just past that word. */
function junctureAround({ junctures, words }: Transcription, time: number, toleranceSec: number): Juncture {
  const index = firstWhere(junctures.length, (at) => junctures[at].time >= time);
  const [before, after] = [junctures[index - 1], junctures[index]];
  if (index === 0 || index === junctures.length) return after ?? before;
  const isJustPast = time - before.time <= Math.min(toleranceSec, after.time - time);
  const isInPause = words !== undefined && after.word !== undefined && time < words.starts[after.word];
  return isJustPast || isInPause ? before : after;
}

/** A point's time, or the middle of an interval. */
export function toneTime({ tier, item }: Tone): number {
  return (tier.starts[item] + tier.ends[item]) / 2;
}

export function isPhraseAccent({ kind }: ToneSymbol): boolean {
  return kind === 'phrase' || kind === 'final';
}

export function isBoundaryTone({ kind }: ToneSymbol): boolean {
  return kind === 'boundary' || kind === 'final';
}

export function isEdge(symbol: ToneSymbol): boolean {
  return isPhraseAccent(symbol) || isBoundaryTone(symbol);
}

/** The digit of a juncture's one legal break, so that `3-` and `3p` count as 3. */
export function breakLevel({ breaks, dialect }: Transcription, juncture: Juncture): number | undefined {
  if (!breaks || juncture.breaks.length !== 1) return undefined;
  const label = breaks.labels[juncture.breaks[0]];
  const level = Number.parseInt(label);
  return breakMeaning(label, dialect) === undefined || Number.isNaN(level) ? undefined : level;
}

/** The intermediate phrases, as runs of junctures. One ends at an edge tone, or at a break of 3 or 4. */
function intermediatePhrases(transcription: Transcription): Juncture[][] {
  const phrases: Juncture[][] = [[]];
  for (const juncture of transcription.junctures) {
    phrases[phrases.length - 1].push(juncture);
    if (juncture.tones.some(isEdge) || (breakLevel(transcription, juncture) ?? 0) >= 3) phrases.push([]);
  }
  return phrases.filter((phrase) => phrase.length > 0);
}

/** The intermediate phrases whose every tone is understood. */
export function legiblePhrases(transcription: Transcription): Juncture[][] {
  if (!transcription.tones || !transcription.isCertain) return [];
  return intermediatePhrases(transcription).filter((phrase) => !phrase.some((word) => word.hasIllegalTone));
}
