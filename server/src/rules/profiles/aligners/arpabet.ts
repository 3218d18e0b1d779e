import type { Tier } from '../../../textgrid/grid';
import type { Vocabulary } from '../label-set';

/** The CMU dictionary's phones, each with a word that has it. */
const VOWELS = examples(
  'AA lot, AE trap, AH strut, AO thought, AW mouth, AY price, EH dress, ER nurse, EY face, IH kit, IY fleece, ' +
    'OW goat, OY choice, UH foot, UW goose',
);
const CONSONANTS = examples(
  'B bee, CH chin, D day, DH this, F fee, G go, HH he, JH joy, K key, L low, M me, N no, NG sing, P pea, R red, ' +
    'S sea, SH she, T tea, TH thin, V vow, W we, Y yes, Z zoo, ZH vision',
);
/** Fuller versions of the alphabet add these. */
const OTHER_VOWELS = ['AX', 'AXR', 'IX', 'UX', 'EL', 'EM', 'EN', 'ENG'];
const OTHER_CONSONANTS = ['DX', 'NX', 'Q', 'WH', 'HV'];
/** FAVE's phones for a breath, cough, laugh, lip smack and other noise. */
const NOISES = ['br', 'cg', 'lg', 'ls', 'ns'];
const STRESSES = ['unstressed', 'primary stress', 'secondary stress'];

const STRESSED = [...VOWELS].flatMap(([vowel, word]) =>
  STRESSES.map((stress, digit): [string, string] => [`${vowel}${digit}`, `${word}; ${stress}`]),
);
const LEGAL = new Set([
  ...[...VOWELS.keys(), ...OTHER_VOWELS].flatMap((vowel) =>
    ['', '0', '1', '2'].map((digit) => vowel + digit),
  ),
  ...CONSONANTS.keys(),
  ...OTHER_CONSONANTS,
  ...NOISES,
]);

/** A tier is in ARPAbet if it has an ARPAbet vowel and this many of its phones, at most, are something else. */
const MOST_FOREIGN = { count: 2, share: 0.1 };

/** ARPAbet, if a tier is written in it. `isSound` is false for pauses and noises. */
export function arpabetOf(phones: Tier, isSound: (label: string) => boolean): Vocabulary | undefined {
  let [legal, foreign, bareVowels, stressedVowels] = [0, 0, 0, 0];
  for (const label of phones.labels) {
    if (!LEGAL.has(label)) foreign += isSound(label) ? 1 : 0;
    else legal++;
    if (VOWELS.has(label)) bareVowels++;
    else if (label.length === 3 && VOWELS.has(label.slice(0, 2))) stressedVowels++;
  }
  const tolerated = Math.max(Math.min(MOST_FOREIGN.count, legal / 2), MOST_FOREIGN.share * legal);
  if (bareVowels + stressedVowels === 0 || foreign > tolerated) return undefined;
  return {
    name: 'ARPAbet',
    isLegal: (label) => LEGAL.has(label) || !isSound(label),
    labels: () => new Map([...(stressedVowels > bareVowels ? STRESSED : VOWELS), ...CONSONANTS]),
  };
}

function examples(list: string): Map<string, string> {
  const pairs = list.split(', ').map((entry) => entry.split(' '));
  return new Map(pairs.map(([phone, word]) => [phone, `as in "${word}"`]));
}
