import { memoise } from '../../prosody/memo';

/** A syllable, or its final alone, in the one spelling that all Mandarin phone sets are mapped to. */
export interface Pinyin {
  readonly initial: string;
  /** In full, as DataBaker writes it: `iou uei uen`, `v` for ü, `ii` and `iii` for the apical vowels. */
  readonly final: string;
  /** 1 to 5, or 0 where none is written. */
  readonly tone: number;
}

export const NEUTRAL_TONE = 5;
export const INITIALS: readonly string[] = 'b p m f d t n l g k h j q x zh ch sh r z c s'.split(' ');
export const FINALS: readonly string[] = (
  'a o e ai ei ao ou an en ang eng ong er i ia io ie iao iou ian in iang ing iong ' +
  'u ua uo uai uei uan uen uang ueng v ve van vn ii iii'
).split(' ');
/** Combining marks of tones 1 to 4. */
export const TONE_MARKS = '\u0304\u0301\u030c\u0300';

const FINAL_SET = new Set(FINALS);
/** Pinyin's own short forms, and AISHELL's apical vowels. */
const FULL_FINALS = new Map(
  Object.entries({ iu: 'iou', ui: 'uei', un: 'uen', ue: 've', iy: 'ii', ix: 'iii', iz: 'iii' }),
);
/** MFA's pinyin set writes the nasal as a phone of its own, which leaves these. */
const BARE_NUCLEI = new Set(['va', 'ue', 'io']);
const SHAPE = /^(zh|ch|sh|[bpmfdtnlgkhjqxrzcsyw])?([aeiouv][a-z]{0,5})$/;

/** Reads `zhong1`, `zhōng`, `nü3`, `uai4` or a toneless form; null if it is no pinyin. */
export const readPinyin = memoise((label): Pinyin | null => {
  const { letters, tone } = splitTone(label);
  const shape = SHAPE.exec(letters);
  if (!shape) return null;
  const { initial, final } = spell(shape[1] ?? '', shape[2]);
  const isFinal = FINAL_SET.has(withoutErhua(final)) || (initial === '' && BARE_NUCLEI.has(final));
  return isFinal ? { initial, final, tone } : null;
});

/** Brings an initial and a final, as any phone set or pinyin itself writes them, to the one spelling. */
export function spell(initial: string, final: string): { initial: string; final: string } {
  const plain = withoutErhua(final);
  const full = fullFinal(initial, plain) + final.slice(plain.length);
  return { initial: initial === 'y' || initial === 'w' ? '' : initial, final: full };
}

/** `uar` gives `ua`; `er` stays. */
export function withoutErhua(final: string): string {
  return final.endsWith('r') && final !== 'er' ? final.slice(0, -1) : final;
}

function fullFinal(initial: string, written: string): string {
  let final = written;
  if (/^[jqxy]$/.test(initial)) final = final.replace(/^u/, 'v');
  if (initial === 'y' && !/^[iv]/.test(final)) final = `i${final}`;
  if (initial === 'w' && !final.startsWith('u')) final = `u${final}`;
  final = FULL_FINALS.get(final) ?? final;
  if (/^i+$/.test(final) && /^(?:[zcs]h?|r)$/.test(initial)) return /^[zcs]$/.test(initial) ? 'ii' : 'iii';
  if (final === 'uo' && /^[bpmf]$/.test(initial)) return 'o';
  return final === 'ven' ? 'vn' : final;
}

/** The letters of a pinyin label, with `v` for ü, and its tone. LDC writes the neutral tone as 0. */
export function splitTone(label: string): { letters: string; tone: number } {
  const decomposed = label
    .trim()
    .normalize('NFD')
    .replace(/u\u0308|u:/, 'v');
  const digit = /[0-5]$/.exec(decomposed)?.[0];
  if (digit) return { letters: decomposed.slice(0, -1), tone: Number(digit) || NEUTRAL_TONE };
  const marked = Array.from(TONE_MARKS).findIndex((mark) => decomposed.includes(mark));
  return { letters: marked < 0 ? decomposed : decomposed.replace(TONE_MARKS[marked], ''), tone: marked + 1 };
}
