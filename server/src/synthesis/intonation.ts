// English-like sentences with two pitch accents each, spoken by the same voice as the Mandarin-like ones.
import type { Random } from '../base/random';
import type { NewItem } from '../protocol/grid-change';
import { withPauses, wordsOf } from './labels';
import type { Mistake } from './mistakes';
import type { Script } from './script';
import type { SpokenSyllable } from './sentence';

export type AccentLabels = Record<'words' | 'syllables' | 'accents', NewItem[]>;

/** Semitones at the start, middle and end of the stressed syllable, and of the one after it. */
const ACCENTS: Readonly<Record<string, readonly (readonly number[])[]>> = {
  'H*': [
    [1.5, 4.5, 4],
    [1.5, -1, -2],
  ],
  'L*': [
    [-1.5, -3.5, -3.5],
    [-3, -2.5, -2],
  ],
  'L*+H': [
    [-2, -3, 0],
    [3, 4.5, 3.5],
  ],
};
const UNACCENTED = [0, -0.3, -0.5];

/** Each syllable as it is written, and in the synthesiser's spelling. */
const NAMES = [
  'Mol:mo ly:li',
  'An:a na:na',
  'Le:li o:ou',
  'No:nou ah:a',
  'Ni:ni na:na',
  'Mi:mai lo:lou',
  'Lu:lu cy:xi',
  'Hen:hen ry:li',
];
const VERBS = ['knew:nu', 'saw:so', 'may:mei|know:nou', 'will:wei|see:xi', 'is:yi|with:wei'];

/** Such as "Molly may know Leo". */
export function composeAccented(random: Random): SpokenSyllable[] {
  const speak = (word: string, accent?: string): SpokenSyllable[] =>
    word.split(' ').map((syllable, at, all) => ({
      character: syllable.split(':')[0],
      pinyin: syllable.split(':')[1],
      tone: 0,
      breakAfter: at === all.length - 1 ? 1 : 0,
      endsWord: at === all.length - 1,
      isProminent: accent !== undefined && at === 0,
      accent: at === 0 ? accent : undefined,
      shape: accent ? ACCENTS[accent][at] : UNACCENTED,
    }));
  const [subject, object] = random
    .shuffle([...NAMES])
    .slice(0, 2)
    .map((name) => speak(name, random.pick(Object.keys(ACCENTS))));
  object[object.length - 1].breakAfter = 4;
  return [
    ...subject,
    ...random
      .pick(VERBS)
      .split('|')
      .flatMap((word) => speak(word)),
    ...object,
  ];
}

export function labelAccents({ syllables, durationSec }: Script): AccentLabels {
  return {
    words: withPauses(wordsOf(syllables), durationSec),
    syllables: withPauses(
      syllables.map(({ start, end, character }) => ({ start, end, label: character })),
      durationSec,
    ),
    accents: withPauses(
      syllables.flatMap(({ start, end, accent }) => (accent ? { start, end, label: accent } : [])),
      durationSec,
    ),
  };
}

/** Gives the first accent the label of the next kind. */
export const wrongAccent: Mistake<AccentLabels> = ({ accents, words }) => {
  const [kinds, item] = [Object.keys(ACCENTS), accents[1]];
  const spoken = item.label;
  item.label = kinds[(kinds.indexOf(spoken) + 1) % kinds.length];
  const description = `${words[1].label} is spoken with \`${spoken}\` and labelled \`${item.label}\``;
  return { rule: 'suspect-label', tier: 'accents', start: item.start, end: item.end, description };
};
