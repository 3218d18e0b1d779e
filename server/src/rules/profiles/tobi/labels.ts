import { withoutTrigraphs } from '../../labels/trigraphs';

export type Dialect = 'mae-tobi' | 'gtobi';

export const DIALECT_NAMES: Readonly<Record<Dialect, string>> = { 'mae-tobi': 'MAE-ToBI', gtobi: 'GToBI' };

/** In the order that they take inside one label. A `final` is a phrase accent and boundary tone in one symbol. */
const TONE_KINDS = ['initial', 'accent', 'phrase', 'final', 'boundary', 'note'] as const;
export type ToneKind = (typeof TONE_KINDS)[number];

export interface ToneSymbol {
  readonly text: string;
  readonly kind: ToneKind;
  readonly meaning: string;
  /** The labeller was unsure whether there is a tone at all. */
  readonly isDoubtful: boolean;
}

type Meanings = Readonly<Record<string, string>>;
type Inventory = Partial<Readonly<Record<ToneKind, Meanings>>>;

const COMMON: Inventory = {
  initial: { '%H': 'high boundary tone at the start of an intonation phrase' },
  accent: {
    'H*': 'peak accent: a high target on the accented syllable',
    'L*': 'low accent: a low target on the accented syllable',
    'L+H*': 'rising peak accent: a sharp rise from a low target to a peak on the accented syllable',
    'L*+H': 'scooped accent: a low target on the accented syllable, then a rise',
    'H+!H*': 'a step down onto the accented syllable from a high pitch before it',
    '!H*': 'downstepped peak accent: lower than the high tone before it',
    'L+!H*': 'downstepped rising peak accent',
    'L*+!H': 'downstepped scooped accent',
    'X*?': 'an accent of uncertain type',
    '*?': 'uncertain whether there is an accent',
  },
  phrase: {
    'L-': 'low phrase accent, which ends an intermediate phrase',
    'H-': 'high phrase accent, which ends an intermediate phrase',
    '!H-': 'downstepped high phrase accent, which ends an intermediate phrase',
    'X-?': 'a phrase accent of uncertain type',
    '-?': 'uncertain whether there is a phrase accent',
  },
  boundary: {
    'X%?': 'a boundary tone of uncertain type',
    '%?': 'uncertain whether there is a boundary tone',
  },
  note: {
    HiF0: "the highest accent peak of the intermediate phrase, a measure of the phrase's pitch range",
    '%r': 'a restart after a disfluency',
    '<': 'the F0 peak comes after the accented syllable',
    '>': 'the F0 peak comes before the accented syllable',
  },
};

const MAE: Inventory = {
  boundary: {
    'L%': 'low boundary tone, which ends an intonation phrase',
    'H%': 'high boundary tone, which ends an intonation phrase',
  },
};

const GERMAN: Inventory = {
  accent: {
    'H+L*': 'a step down from a high pitch to a low target on the accented syllable',
    '^H*': 'upstepped peak accent: higher than the high tone before it',
    'L+^H*': 'upstepped rising peak accent',
    'L*+^H': 'upstepped scooped accent',
    '!H+L*': 'a step down to a low accented syllable from a downstepped high',
    '!H+!H*': 'a step down onto the accented syllable from a downstepped high',
    '^H+L*': 'a step down to a low accented syllable from an upstepped high',
    '^H+!H*': 'a step down onto the accented syllable from an upstepped high',
  },
  phrase: { '^H-': 'upstepped high phrase accent, which ends an intermediate phrase' },
  final: {
    'L-%': 'a low end of an intonation phrase',
    'H-%': 'a high plateau at the end of an intonation phrase',
    '!H-%': 'a mid plateau at the end of an intonation phrase, as in calling',
    '^H-%': 'an upstepped plateau at the end of an intonation phrase',
    'L-H%': 'a low stretch, then a rise to the middle of the range, at the end of an intonation phrase',
    'H-^H%': 'a high plateau, then a further rise, at the end of an intonation phrase',
  },
  note: {
    'L(*)': 'a low phrase accent on a stressed syllable after the nucleus',
    'H(*)': 'a high phrase accent on a stressed syllable after the nucleus',
  },
};

/** A tone that is heard but not yet named. Such a mark stands alone, or `L-%` would pass as MAE-ToBI. */
const UNNAMED = symbolsOf({
  accent: { '*': 'an accent whose type is not yet labelled' },
  phrase: { '-': 'a phrase accent whose type is not yet labelled' },
  final: { '%': 'an intonation phrase edge whose tones are not yet labelled' },
});

/** What the two tones at the end of a MAE-ToBI intonation phrase sound like together. */
export const FULL_EDGES: Meanings = {
  'L-L%': 'a fall to the bottom of the range, as in a statement',
  'L-H%': 'a low stretch, then a rise: the continuation rise',
  'H-H%': 'a rise to the top of the range, as in a yes-no question',
  'H-L%': 'a high or mid plateau',
  '!H-L%': 'a downstepped plateau, as in calling',
  '!H-H%': 'a downstepped plateau, then a rise',
};

const SYMBOLS: Readonly<Record<Dialect, readonly ToneSymbol[]>> = {
  'mae-tobi': [COMMON, MAE].flatMap(symbolsOf),
  gtobi: [COMMON, GERMAN].flatMap(symbolsOf),
};

function symbolsOf(inventory: Inventory): ToneSymbol[] {
  return TONE_KINDS.flatMap((kind) =>
    Object.entries(inventory[kind] ?? {}).map(([text, meaning]) => ({
      text,
      kind,
      meaning,
      isDoubtful: /^[*%-]\?$/.test(text),
    })),
  );
}

/** The usual labels of a tone tier, with what they mean. */
export function toneLabels(dialect: Dialect): Map<string, string> {
  const symbols = SYMBOLS[dialect].map(({ text, meaning }): [string, string] => [text, meaning]);
  return new Map([...symbols, ...(dialect === 'mae-tobi' ? Object.entries(FULL_EDGES) : [])]);
}

/** The tones of a label, which may join an accent and edge tones; undefined if it is not legal. */
export function parseTones(label: string, dialect: Dialect): ToneSymbol[] | undefined {
  const tones: ToneSymbol[] = [];
  for (const word of withoutTrigraphs(label).match(/[^\s,;]+/g) ?? []) {
    for (let at = 0; at < word.length;) {
      const symbol = UNNAMED.find(({ text }) => text === word) ?? longestAt(word, at, SYMBOLS[dialect]);
      if (!symbol || !mayFollow(tones, symbol)) return undefined;
      at += symbol.text.length;
      const isQueried = word[at] === '?' && !symbol.text.endsWith('?');
      if (isQueried) at++;
      tones.push(isQueried ? { ...symbol, isDoubtful: true } : symbol);
    }
  }
  return tones;
}

function longestAt(word: string, at: number, symbols: readonly ToneSymbol[]): ToneSymbol | undefined {
  let longest: ToneSymbol | undefined;
  for (const symbol of symbols) {
    if (word.startsWith(symbol.text, at) && symbol.text.length > (longest?.text.length ?? 0))
      longest = symbol;
  }
  return longest;
}

function mayFollow(earlier: readonly ToneSymbol[], next: ToneSymbol): boolean {
  if (next.kind === 'note') return !earlier.some(({ text }) => text === next.text);
  const rank = TONE_KINDS.indexOf(next.kind);
  return earlier.every(({ kind }) => kind === 'note' || TONE_KINDS.indexOf(kind) < rank);
}

const HIGH_OR_LOW = '[!^¡<>]?[HLM]';
const TONE_SEQUENCE = `${HIGH_OR_LOW}(?:\\+?${HIGH_OR_LOW})*`;
const ANY_TOBI = new RegExp(
  `^(?:%${TONE_SEQUENCE}|${TONE_SEQUENCE}(?:\\*(?:\\+?${TONE_SEQUENCE})?|-(?:${TONE_SEQUENCE})?%|-|%))$`,
);

/** Whether a label is built as in some language's ToBI, such as `L+H-` or `LH%`, and so is no mere typo. */
export function isWellFormedTone(label: string): boolean {
  return ANY_TOBI.test(withoutTrigraphs(label).replaceAll('?', '').trim());
}

export const BREAK_LABELS: Readonly<Record<Dialect, ReadonlyMap<string, string>>> = {
  'mae-tobi': new Map([
    ['0', 'no audible word boundary, as in a clitic group'],
    ['1', 'an ordinary boundary between words'],
    ['2', 'timing and tones disagree: a break without an edge tone, or an edge tone without a break'],
    ['3', 'the end of an intermediate phrase, which has a phrase accent'],
    ['4', 'the end of an intonation phrase, which has a phrase accent and a boundary tone'],
    ['1-', 'unsure between 0 and 1'],
    ['2-', 'unsure between 1 and 2'],
    ['3-', 'unsure between 2 and 3'],
    ['4-', 'unsure between 3 and 4'],
    ['1p', 'an abrupt cut-off'],
    ['2p', 'a hesitation or prolongation without a phrase accent'],
    ['3p', 'a hesitation after a phrase accent'],
    ['X', 'a break whose strength cannot be judged'],
  ]),
  gtobi: new Map([
    ['1', 'an ordinary boundary between words, usually left unmarked'],
    ['2', 'timing and tones disagree'],
    ['2r', 'a rhythmic break without an edge tone'],
    ['2t', 'an edge tone without a rhythmic break'],
    ['3', 'the end of an intermediate phrase'],
    ['4', 'the end of an intonation phrase'],
  ]),
};

/** What a break index means; undefined if it is not legal. Any index may be queried with `?`. */
export function breakMeaning(label: string, dialect: Dialect): string | undefined {
  return BREAK_LABELS[dialect].get(label.trim().replace(/\?$/, ''));
}
