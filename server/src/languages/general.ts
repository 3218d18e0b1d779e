// Any language without a folder of its own.
import { groupBy, tally } from '../base/collections';
import { MAX_TONES } from '../base/config';
import { sum } from '../base/numbers';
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
/** So many labels in a row without a mark are a part that nobody has given tones yet. */
export const UNTONED_RUN = 50;
/** A shorter grid without any is one too, if that would happen by chance less often than this. */
const BY_CHANCE = 0.05;
/** Marks in so few runs of labels, and so small a share of them, are strays. */
const STRAYS = { runs: 3, share: 0.01 };
const USUAL = diacriticNotation(USUAL_DIACRITICS);
const VIETNAMESE = diacriticNotation(VIETNAMESE_DIACRITICS);

/** @param toneNames Empty for a language without tones. */
export function generalLanguage(id: string, toneNames: readonly string[] = [], isCertain = false): Language {
  if (toneNames.length === 0) return { id, phoneSetOf: commonPhoneSetOf };
  const notation = notationOf(toneNames, isCertain);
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
): { names: string[]; ground: string; isPartial: boolean } | undefined {
  for (const role of ['phones', 'syllables', 'words'] as const) {
    const labels = grids.flatMap((grid) => grid[role]);
    // ARPAbet's digits are stress.
    if (role === 'phones' && isArpabet(labels)) return undefined;
    const runs = grids
      .flatMap((grid) =>
        Array.from({ length: Math.ceil(grid[role].length / UNTONED_RUN) }, (_, run) =>
          grid[role].slice(run * UNTONED_RUN, (run + 1) * UNTONED_RUN),
        ),
      )
      .map((all) => ({
        all,
        bearers: role === 'phones' ? all.filter((label) => SYMBOLS.classOf(label).isNucleus) : all,
      }));
    const hasHooks = runs.some(({ bearers }) => bearers.some((label) => VIETNAMESE.read(label) === 'hook'));
    const candidates: [string, ToneNotation, number][] = [
      ['tone letters', LETTERS, 0.3],
      ['digits', DIGITS, 0.5],
      ['diacritics', hasHooks ? VIETNAMESE : USUAL, 0.1],
    ];
    for (const [marks, notation, leastShare] of candidates) {
      // A syllabic nasal is no vowel, but may have a mark.
      const marked = labels.flatMap((label) => notation.read(label) ?? []);
      const toned = new Set(marked.length > 0 ? runs.filter(({ all }) => all.some(notation.read)) : []);
      if (toned.size <= Math.min(STRAYS.runs, STRAYS.share * runs.length)) continue;
      const density = Math.min(1, marked.length / sum([...toned].map((run) => run.bearers.length)));
      const labelled = runs.filter(
        (run) => toned.has(run) || (1 - density) ** run.bearers.length > BY_CHANCE,
      );
      const bearers = labelled.flatMap((run) => run.bearers);
      if (marked.length <= leastShare * bearers.length) continue;
      const unmarked = bearers.flatMap((label) =>
        notation.read(label) ? [] : (notation.unmarked('') ?? []),
      );
      const names = commonTones([...marked, ...unmarked]);
      const share = Math.min(100, Math.round((100 * marked.length) / bearers.length));
      const ground = `${marks} on ${share}% of ${role === 'phones' ? 'vowels' : role}`;
      if (names) return { names, ground, isPartial: labelled.length < runs.length / 2 };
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
