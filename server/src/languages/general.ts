// Any language without a folder of its own.
import { groupBy, tally } from '../base/collections';
import { MAX_TONES } from '../base/config';
import { memoise } from '../prosody/memo';
import type { Language, PhoneSet, SpokenLabels, ToneNotation, ToneSystem } from './language';
import { commonPhoneSetOf, isArpabet, SYMBOLS } from './phone-sets';
import {
  diacriticNotation,
  DIGITS,
  LETTERS,
  notationOf,
  USUAL_DIACRITICS,
  VIETNAMESE_DIACRITICS,
} from './tone-marks';

/** The id of a language that neither the labels nor `intona.json` name. */
export const OTHER = 'other';

/** A rarer mark is a slip, or belongs to a loanword. */
const MIN_TONE_SHARE = 0.005;
const USUAL = diacriticNotation(USUAL_DIACRITICS);
const VIETNAMESE = diacriticNotation(VIETNAMESE_DIACRITICS);

/** @param toneNames Empty for a language without tones. */
export function generalLanguage(id: string, toneNames: readonly string[] = [], isCertain = false): Language {
  if (toneNames.length === 0) return { id, phoneSetOf: commonPhoneSetOf };
  const notation = notationOf(toneNames);
  const phoneSet: PhoneSet = {
    ...SYMBOLS,
    classOf: memoise((label) => SYMBOLS.classOf(notation.strip(label))),
  };
  const tones = { names: toneNames, classes: classesOf(toneNames), notation, isCertain };
  return { id, tones, phoneSetOf: () => phoneSet };
}

/** Chao's letters and numbers say where a tone starts and ends. */
function classesOf(names: readonly string[]): number[][] {
  if (!names.every((name) => /^(?:[˥-˩]+|[1-5]{2,3})$/.test(name))) return [];
  return [0, -1].flatMap((edge) => {
    const byHeight = groupBy(names.keys(), (tone) => /[˥˦45]/.test(names[tone].at(edge) ?? ''));
    return [...byHeight.values()].map((tones) => tones.map((tone) => tone + 1));
  });
}

/** The tones that some grids' labels seem to mark, and where. Only F0 can tell them from stress or vowel quality. */
export function findToneMarks(
  grids: readonly SpokenLabels[],
): { names: string[]; ground: string } | undefined {
  for (const role of ['phones', 'syllables', 'words'] as const) {
    const labels = grids.flatMap((grid) => grid[role]);
    // ARPAbet's digits are stress.
    if (role === 'phones' && isArpabet(labels)) return undefined;
    const bearers = role === 'phones' ? labels.filter((label) => SYMBOLS.classOf(label).isNucleus) : labels;
    const hasHooks = bearers.some((label) => VIETNAMESE.read(label) === 'hook');
    const candidates: [string, ToneNotation, number][] = [
      ['tone letters', LETTERS, 0.3],
      ['digits', DIGITS, 0.5],
      ['diacritics', hasHooks ? VIETNAMESE : USUAL, 0.1],
    ];
    for (const [marks, notation, leastShare] of candidates) {
      // A syllabic nasal is no vowel, but may have a mark.
      const marked = labels.flatMap((label) => notation.read(label) ?? []);
      if (marked.length <= leastShare * bearers.length) continue;
      const unmarked = bearers.flatMap((label) =>
        notation.read(label) ? [] : (notation.unmarked('') ?? []),
      );
      const names = commonTones([...marked, ...unmarked]);
      const share = Math.min(100, Math.round((100 * marked.length) / bearers.length));
      if (names) return { names, ground: `${marks} on ${share}% of ${role === 'phones' ? 'vowels' : role}` };
    }
  }
  return undefined;
}

/** Undefined unless the labels are a small closed set. */
export function commonTones(labels: readonly string[]): string[] | undefined {
  const common = [...tally(labels)].filter(([, count]) => count >= MIN_TONE_SHARE * labels.length);
  return common.length >= 2 && common.length <= MAX_TONES ? common.map(([name]) => name).sort() : undefined;
}

/** A tone in a sentence: "tone 3", "the neutral tone", "the acute tone". */
export function toneTitle(name: string, system?: ToneSystem): string {
  if (name === system?.neutral) return 'the neutral tone';
  return /^[a-z -]{3,}$/.test(name) ? `the ${name} tone` : `tone ${name}`;
}
