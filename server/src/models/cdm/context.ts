// The paper's seven-dimensional contextual vector (Table 1), and what the models are trained on.

export const FACTORS = ['LPh', 'CPh', 'RPh', 'LT', 'CT', 'RT', 'SP'] as const;
export type Factor = (typeof FACTORS)[number];

/** Places in a coded context: the factors in the order above, and then the part. */
export const [LEFT_PHONE, PHONE, RIGHT_PHONE, LEFT_TONE, TONE, RIGHT_TONE, POSITION, PART] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
export const CODE_WIDTH = 8;

export const PARTS = ['pause', 'initial', 'final'] as const;
export const PAUSE_PHONE = 'sil';

/** The tone of a toneless syllable, and of the neighbour that a pause cuts off. */
export const NO_TONE = 0;

/** Contexts number a language's tones from 1. */
export function toneNumbers(names: readonly string[]): number[] {
  return names.map((_name, at) => at + 1);
}

/** SP1 to SP6. A pause has position 0. */
export const [PHRASE_INITIAL, WORD_INITIAL, MEDIAL, WORD_FINAL, PHRASE_FINAL, MONO] = [1, 2, 3, 4, 5, 6];
export const POSITIONS: readonly number[] = [1, 2, 3, 4, 5, 6];
export const POSITION_NAMES = [
  'phrase-initial',
  'word-initial',
  'word-medial',
  'word-final',
  'phrase-final',
  'monosyllable',
];
export const POSITION_VALUES = POSITIONS.length + 1;

export interface Context {
  readonly leftPhone: string;
  readonly phone: string;
  readonly rightPhone: string;
  readonly leftTone: number;
  readonly tone: number;
  readonly rightTone: number;
  readonly position: number;
  readonly part: (typeof PARTS)[number];
}

/** What one three-state model accounts for, with its frames; `to` is exclusive. */
export interface Segment extends Context {
  readonly from: number;
  readonly to: number;
}

/** A recording's static features, one entry or row a frame. */
export interface Observations {
  /** Log F0 in the speaker's standard deviations from their mean; NaN where unvoiced. */
  readonly pitch: Float32Array;
  /** Thirteen MFCCs a frame, with the speaker's means and deviations. */
  readonly cepstra?: {
    readonly values: Float32Array;
    readonly means: Float32Array;
    readonly deviations: Float32Array;
  };
}

export interface Utterance {
  readonly sound: Observations;
  /** In time order. There may be gaps between them. */
  readonly segments: readonly Segment[];
}

/** The boundary after a syllable: none, a prosodic word's or a prosodic phrase's. */
export type Juncture = 0 | 1 | 2;

/** Each syllable's position, from the juncture after each. The last syllable always ends a phrase. */
export function positionsOf(junctures: readonly Juncture[]): number[] {
  return junctures.map((juncture, index) => {
    const before = index === 0 ? 2 : junctures[index - 1];
    const after = index + 1 === junctures.length ? 2 : juncture;
    if (before > 0 && after > 0) return MONO;
    if (before > 0) return before === 2 ? PHRASE_INITIAL : WORD_INITIAL;
    return [MEDIAL, WORD_FINAL, PHRASE_FINAL][after];
  });
}

/** The paper's rules (3.3.1). They cannot express a phrase boundary between two monosyllables. */
export function junctureBetween(position: number, next: number): Juncture {
  if (position < WORD_FINAL) return 0;
  return position === PHRASE_FINAL || next === PHRASE_INITIAL ? 2 : 1;
}

/** The positions that may follow each position. Position 0 stands for the start and for the end. */
export const NEXT_POSITIONS: readonly (readonly number[])[] = [
  [PHRASE_INITIAL, MONO],
  [MEDIAL, WORD_FINAL, PHRASE_FINAL],
  [MEDIAL, WORD_FINAL, PHRASE_FINAL],
  [MEDIAL, WORD_FINAL, PHRASE_FINAL],
  [WORD_INITIAL, MONO],
  [PHRASE_INITIAL, MONO, 0],
  [PHRASE_INITIAL, WORD_INITIAL, MONO, 0],
];

/** Phones are coded as bytes. Code 0 stands for every phone outside the inventory. */
export const MAX_PHONES = 255;

/** Turns contexts into codes, for one inventory of phones. */
export class ContextCoder {
  private readonly phoneCodes: Map<string, number>;

  constructor(phones: readonly string[]) {
    this.phoneCodes = new Map(phones.map((phone, index) => [phone, index + 1]));
  }

  phoneCode(phone: string): number {
    return this.phoneCodes.get(phone) ?? 0;
  }

  encode(context: Context, code: Uint8Array = new Uint8Array(CODE_WIDTH)): Uint8Array {
    code[LEFT_PHONE] = this.phoneCode(context.leftPhone);
    code[PHONE] = this.phoneCode(context.phone);
    code[RIGHT_PHONE] = this.phoneCode(context.rightPhone);
    code[LEFT_TONE] = context.leftTone;
    code[TONE] = context.tone;
    code[RIGHT_TONE] = context.rightTone;
    code[POSITION] = context.position;
    code[PART] = PARTS.indexOf(context.part);
    return code;
  }
}
