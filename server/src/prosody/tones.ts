// Lexical tones: where a grid writes them, and which each syllable has.
import type { Config } from '../base/config';
import type { Span } from '../base/span';
import { UNTONED_RUN } from '../languages/general';
import type { ToneNotation, ToneSystem } from '../languages/language';
import { SYMBOLS } from '../languages/phone-sets';
import type { GridChange } from '../protocol/grid-change';
import type { GridData } from '../textgrid/grid';
import { type DraftPhone, type DraftSyllable, type Interval, runsWithin } from './draft';
import { isCommonPause } from './labels';
import type { ItemRef, Roles, Speech } from './speech';
import { splitSpeaker } from './tier-names';

const TONE_TIER = /^(?:lex(?:ical)?[ _-]?)?(?:ton[eo]?s?|töne|tonemes?|tom|tons|声调|聲調)$/i;
/** A tier of lexical tones has a label for at least this share of the syllables. One of intonation has fewer. */
const MIN_TONED_SHARE = 0.7;

/** The label that writes a syllable's tone or, where that is a longer word, its part of the label. */
interface Carrier extends ItemRef {
  readonly span?: Span;
}

type Units = Pick<Speech, 'phones' | 'syllables' | 'words'>;

/** A speaker's tier of lexical tones. Points are taken for intonation, unless `intona.json` names their tier. */
export function findToneTier({ tiers }: GridData, roles: Roles, config: Config): number | undefined {
  const spoken = (tier?: number): string[] =>
    tiers[tier ?? -1]?.labels.filter((label) => !isCommonPause(label)) ?? [];
  const declared = config.lexicalTones?.tier?.trim();
  const found = tiers.findIndex(({ name, kind }, tier) => {
    const { speaker, rest } = splitSpeaker(name.trim());
    if (speaker !== '' && speaker !== roles.speaker) return false;
    if (declared !== undefined) return rest === declared || name.trim() === declared;
    if (kind === 'point' || tier === roles.tones || !TONE_TIER.test(rest)) return false;
    const vowels = spoken(roles.phones).filter((label) => SYMBOLS.classOf(label).isNucleus);
    return spoken(tier).length >= MIN_TONED_SHARE * (spoken(roles.syllables).length || vowels.length || 1);
  });
  return found < 0 ? undefined : found;
}

/** In a tone language, `y` beside a vowel is a glide, and a toned consonant that follows no vowel is a syllable. */
export function markToneBearers(phones: readonly DraftPhone[], notation: ToneNotation): void {
  phones.forEach((phone, at) => {
    const [before, after] = [phones[at - 1], phones[at + 1]] as (DraftPhone | undefined)[];
    if (phone.kind !== 'speech' || (phone.isNucleus && phone.base !== 'y')) return;
    const tone = notation.read(phone.label);
    if (tone === undefined) phone.isNucleus &&= !before?.isNucleus && !after?.isNucleus;
    else if (!before?.isNucleus) phone.isNucleus = true;
    else phone.isNucleus ||= (notation.read(before.label) ?? notation.unmarked(phone.label) ?? tone) !== tone;
  });
}

/** Gives each syllable its tone: from a tier of tones, else from its phones, its own label or its word's. */
export function readTones(
  grid: GridData,
  units: Omit<Units, 'syllables'> & { readonly syllables: readonly DraftSyllable[] },
  { names, notation }: ToneSystem,
  toneTier: readonly Interval[],
): void {
  const { syllables } = units;
  const setTone = (index: number, name: string | undefined, { tier, item }: ItemRef): void => {
    const value = names.indexOf(name ?? '') + 1;
    if (value > 0) syllables[index].tone ??= { value, name: names[value - 1], source: { tier, item } };
  };
  // A tier that marks vowels alone is blank under their consonants.
  runsWithin(syllables, toneTier).forEach(({ from, to }, index) => {
    for (const interval of toneTier.slice(from, to)) setTone(index, interval.label.trim(), interval);
  });
  for (const carrierOf of CARRIERS) {
    if (syllables.every(({ tone }) => tone)) return;
    const carriers = syllables.map((_syllable, index) => carrierOf(units, index, notation, grid));
    const texts = carriers.map((carrier) => (carrier ? textOf(grid, carrier) : ''));
    // A tier without any mark is unlabelled, as is a long run, even where a vowel without one has a tone.
    const example = texts.find(notation.read);
    if (example === undefined) continue;
    const marks = texts.map(notation.read);
    for (let from = 0, to = 1; from < marks.length; from = to++) {
      while (!marks[from] && to < marks.length && !marks[to]) to++;
      const name = marks[from] ?? (to - from < UNTONED_RUN ? notation.unmarked(example) : undefined);
      carriers.slice(from, to).forEach((carrier, at) => carrier && setTone(from + at, name, carrier));
    }
  }
}

/**
 * Gives some syllables a tone, or another, on each label that writes it. Nothing but the tone mark changes.
 * @param tones Names, by syllable.
 * @param examplesOf Labels that show whether and how a tier writes tones: its own, unless it is still unlabelled.
 */
export function toneChanges(
  grid: GridData,
  speech: Speech,
  tones: ReadonlyMap<number, string>,
  examplesOf = (tier: number): readonly string[] => grid.tiers[tier].labels,
): GridChange[] {
  const notation = speech.language.tones?.notation;
  if (!notation) return [];
  const changes = new Map<string, GridChange & { label: string }>();
  const rewrite = ({ tier, item, span }: Carrier, text: string): void => {
    const old = changes.get(`${tier} ${item}`)?.label ?? grid.tiers[tier].labels[item];
    const label = span ? old.slice(0, span.start) + text + old.slice(span.end) : text;
    changes.set(`${tier} ${item}`, { kind: 'setLabel', tier, item, label });
  };
  // From the last, so that the spans in a word's label stay valid.
  for (const [index, tone] of [...tones].sort(([a], [b]) => b - a)) {
    const given = speech.syllables[index].tone;
    const carriers = CARRIERS.flatMap((carrierOf) => carrierOf(speech, index, notation, grid) ?? []).filter(
      ({ tier }, at, all) => tier !== speech.toneTier && tier !== all[at - 1]?.tier,
    );
    const marked = carriers.filter((carrier) => {
      const example = examplesOf(carrier.tier).find(notation.read);
      return (
        example &&
        (!given || (notation.read(textOf(grid, carrier)) ?? notation.unmarked(example)) === given.name)
      );
    });
    if (given && given.source.tier === speech.toneTier) rewrite(given.source, tone);
    for (const carrier of given || marked.length > 0 ? marked : carriers.slice(0, 1))
      rewrite(carrier, notation.write(textOf(grid, carrier), tone, examplesOf(carrier.tier)));
  }
  return [...changes.values()];
}

function textOf(grid: GridData, { tier, item, span }: Carrier): string {
  return grid.tiers[tier].labels[item].slice(span?.start, span?.end);
}

/** A word that has no tones yet is divided as its phones are, if they spell it. */
function spelledSpans(label: string, syllables: Speech['syllables']): Span[] | undefined {
  const texts = syllables.map(({ initial, final }) => (initial + final).replaceAll(' ', ''));
  if (texts.join('') !== label.toLowerCase()) return undefined;
  let end = 0;
  return texts.map(({ length }) => ({ start: end, end: (end += length) }));
}

const CARRIERS: readonly ((
  units: Units,
  index: number,
  notation: ToneNotation,
  grid: GridData,
) => Carrier | undefined)[] = [
  function ofPhones({ phones, syllables }, index, notation) {
    const own = phones.slice(syllables[index].phones.from, syllables[index].phones.to);
    return (
      own.find(({ kind, label }) => kind === 'speech' && notation.read(label)) ??
      own.find(({ isNucleus }) => isNucleus)
    );
  },
  function ofSyllable({ phones, syllables }, index) {
    const { source } = syllables[index];
    return source.tier === phones[0]?.tier ? undefined : source;
  },
  function ofWord({ syllables, words }, index, notation, grid) {
    if (syllables[index].word < 0) return undefined;
    const { tier, item, syllables: run } = words[syllables[index].word];
    const label = grid.tiers[tier].labels[item];
    const spans =
      notation.split(label, run.to - run.from) ?? spelledSpans(label, syllables.slice(run.from, run.to));
    const span = spans?.[index - run.from];
    return span && { tier, item, span };
  },
];
