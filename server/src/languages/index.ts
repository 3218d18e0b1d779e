import { LRUCache } from 'lru-cache';
import { sum } from '../base/numbers';
import type { Config, InferredLanguage } from '../base/config';
import { TONELESS_LANGUAGES } from './function-words';
import { commonTones, findToneMarks, generalLanguage, OTHER } from './general';
import type { KnownLanguage, Language, PhoneSet, SpokenLabels } from './language';
import { mandarin } from './mandarin';
import { commonPhoneSetOf } from './phone-sets';

/** The first that a grid shows is its language. */
const LANGUAGES: readonly KnownLanguage[] = [mandarin, ...TONELESS_LANGUAGES];
export const LANGUAGE_IDS = LANGUAGES.map(({ id }) => id);

/** A language that fewer of a corpus's grids show says nothing of the others. */
const MIN_SHOWING_SHARE = 0.1;
/** With so many labels, a grid may show another language than its corpus. */
const DECISIVE_LABELS = 20;

/** What one grid says of its language. */
export interface GridEvidence {
  /** The first few dozen labels of each tier. */
  readonly sample: SpokenLabels;
  /** Enough labels to hold every tone, and those of a tier of tones. */
  many(): SpokenLabels & { readonly tones: readonly string[] };
}

/** A grid's language: as declared, else that of its corpus, else, for a grid by itself, what it shows. */
export function languageOf(grid: GridEvidence, config: Config): Language {
  const { inferred = inferLanguage([grid], config), lexicalTones } = config;
  const id = declaredLanguage(config) ?? chooseLanguage(grid.sample, inferred, config);
  if (lexicalTones?.inventory && id !== mandarin.id) return languageNamed(id, lexicalTones.inventory, true);
  return languageNamed(id, LANGUAGE_IDS.includes(id) ? [] : inferred.tones);
}

const general = new LRUCache<string, Language>({ max: 64 });

/** A language with a folder has its own tones. */
export function languageNamed(id: string, toneNames: readonly string[] = [], isCertain = false): Language {
  const known = LANGUAGES.find((language) => language.id === id);
  if (known && (known.tones || toneNames.length === 0)) return known;
  const key = JSON.stringify([id, toneNames, isCertain]);
  const language = general.get(key) ?? generalLanguage(id, toneNames, isCertain);
  general.set(key, language);
  return language;
}

export function declaredLanguage({ language, profiles }: Config): string | undefined {
  return language?.trim().toLowerCase() ?? (profiles?.includes('mandarin') ? mandarin.id : undefined);
}

/** The languages that some grids show between them, and the tones that the other grids mark. */
export function inferLanguage(grids: readonly GridEvidence[], config: Config): InferredLanguage {
  const isDeclared = declaredLanguage(config) !== undefined;
  const shown = grids.map(({ sample }) => (isDeclared ? undefined : shownBy(sample, config)));
  const sizeWhere = (holds: (sample: SpokenLabels, at: number) => boolean): number =>
    sum(grids.map(({ sample }, at) => (holds(sample, at) ? sizeOf(sample) : 0)));
  const shownByGrids = LANGUAGES.flatMap((language) => {
    const showing = grids.filter((_grid, at) => shown[at] === language);
    if (showing.length <= MIN_SHOWING_SHARE * grids.length) return [];
    const support = sizeWhere((_sample, at) => shown[at] === language);
    const silent = sizeWhere((_sample, at) => !shown[at]);
    const contrary = sizeWhere(
      (sample, at) => !shown[at] && !language.isUnmistakable && !language.allows(sample),
    );
    // A few short grids of any language may look like another by chance.
    if (3 * support < silent || support < 2 * contrary) return [];
    const evidence = language.evidenceIn(showing[0].sample);
    return [{ id: language.id, ground: `${evidence} in ${showing.length} of ${grids.length} grids read` }];
  });
  const languages = isDeclared || shownByGrids.length > 0 ? shownByGrids : shownTogether(grids, config);

  const others = grids
    .filter(
      ({ sample }) =>
        !LANGUAGE_IDS.includes(declaredLanguage(config) ?? chooseLanguage(sample, { languages }, config)),
    )
    .map((grid) => grid.many());
  const ownTier = commonTones(others.flatMap(({ tones }) => tones));
  const isPartial = others.filter(({ tones }) => tones.length > 0).length < others.length / 2;
  const marks = ownTier
    ? { names: ownTier, ground: 'a tier with a label for each syllable', isPartial }
    : findToneMarks(others);
  return { languages, tones: marks?.names, toneGround: marks?.ground, isPartlyToned: marks?.isPartial };
}

/** Grids of a word or two show nothing one by one. */
function shownTogether(grids: readonly GridEvidence[], config: Config): InferredLanguage['languages'] {
  if (grids.length < 2) return [];
  const pooled = { words: grids.flatMap(({ sample }) => sample.words), syllables: [], phones: [] };
  const language = TONELESS_LANGUAGES.find((each) => !isRuledOut(each, config) && each.evidenceIn(pooled));
  return language
    ? [{ id: language.id, ground: `its commonest words, over ${grids.length} grids read` }]
    : [];
}

/** For a tier whose role, and so whose language, is still unknown. */
export function detectPhoneSet(phones: readonly string[]): PhoneSet {
  const language = shownBy({ words: [], syllables: [], phones }, {});
  return language ? language.phoneSetOf(phones) : commonPhoneSetOf(phones);
}

function chooseLanguage(sample: SpokenLabels, { languages }: InferredLanguage, config: Config): string {
  const ofCorpus = LANGUAGES.filter(({ id }) => languages.some((language) => language.id === id));
  const shown = shownBy(sample, config);
  if (shown && (ofCorpus.includes(shown) || sizeOf(sample) >= DECISIVE_LABELS)) return shown.id;
  return ofCorpus.find((language) => language.allows(sample))?.id ?? OTHER;
}

function shownBy(sample: SpokenLabels, config: Config): KnownLanguage | undefined {
  return LANGUAGES.find((language) => !isRuledOut(language, config) && language.evidenceIn(sample));
}

/** By declared tones that it lacks or, for Mandarin, by a list of profiles without it. */
function isRuledOut({ id, tones }: KnownLanguage, { profiles, lexicalTones }: Config): boolean {
  const hasOtherTones = lexicalTones?.inventory?.some((name) => !tones?.names.includes(name)) ?? false;
  return hasOtherTones || (id === mandarin.id && profiles !== undefined);
}

/** Roughly in syllables. */
function sizeOf({ words, syllables, phones }: SpokenLabels): number {
  return Math.max(words.length, syllables.length, phones.length / 2);
}
