import { memoise } from './memo';

/** Silence, in any brackets; Kaldi's `!SIL` and `sil_B`; a breath; and conversation analysis's `(.)` and `(0.5)`. */
const PAUSE =
  /^(?:[<{[#(!]?(?:s?sil(?:[be\d]|_[beis])?|silence|silent(?:[-_ ]pause)?|sp\d?|pau|pause|eps|epi|p:|brth|breath(?:ing)?|inhale|exhale)[>}\]#)]?|<(?:p|\/?s)>|[{<[](?:br|sl|ap)[}>\]]|_+|#|h#|\.{2,}|…|\((?:\.+|-+|\d*\.\d+)\)|)$/i;
const NOISE =
  /^(?:(?:spn|nsn|SPN|NSN)(?:_[BEIS])?|noise|(?:VOC)?NOISE|IVER|oov|%|@@|\*{4}|<+[^<>]+>+|\[[^[\]]+\]|\{[A-Za-z_]{2,}\}|\(\(\s*\)\))$/;
const AMBIGUOUS_PAUSES = ['AP', 'EP', 'br', '+', '*', 'dummy', 'laugh'];
const HAN = /\p{Script=Han}/gu;
/** Leaves out `#`, `%`, `@`, `{` and the like, which are break marks or SAMPA symbols. */
const PUNCTUATION = /[\s,.;:!?"，。、；：！？…—“”‘’（）《》「」『』·～]/;
const HASH_MARK = /\s*#(\d)$/;
const DIGIT_MARK = /(?<=[\p{Script=Han}Ａ-Ｚａ-ｚ])(\d)$/u;

/** Whether aligners and corpora commonly write a pause this way. A blank label is one. */
export const isCommonPause = memoise((label) => PAUSE.test(label.trim()));

/** Pauses only among phones or words: the breaths of singing aligners and of FAVE, and SPPAS's marks. */
export const mayBePause = (label: string): boolean => label.length <= 5 && AMBIGUOUS_PAUSES.includes(label);

/** Pause labels that are words of English or French too. */
export const mayBeWord = memoise((label) =>
  /^(?:silence|silent|pause|pau|epi|breath|breathing|inhale|exhale)$/i.test(label.trim()),
);

/** Laughter, unknown words and the like: neither speech sounds nor silence. */
export const isNoise = memoise((label) => NOISE.test(label.trim()) && !isCommonPause(label));

/** `body + mark + tail` is the whole label. */
interface WrittenLabel {
  readonly body: string;
  /** The break mark as written (`2`, `#2`), or empty. */
  readonly mark: string;
  /** What follows the mark: punctuation and spaces. */
  readonly tail: string;
  /** The mark's digit, or empty. */
  readonly level: string;
  /** The body without surrounding spaces and opening punctuation. */
  readonly text: string;
  readonly punctuation: string;
  readonly hanCount: number;
}

/** Splits `梯4。` or `hello#2,` into its parts. A bare digit is a mark only after a Chinese character. */
export const readWritten = memoise((label): WrittenLabel => {
  let tailStart = label.length;
  while (tailStart > 0 && PUNCTUATION.test(label[tailStart - 1])) tailStart--;
  const marked = label.slice(0, tailStart);
  const ending = marked.slice(-8);
  const [mark, level] = HASH_MARK.exec(ending) ?? DIGIT_MARK.exec(ending) ?? ['', ''];
  const body = marked.slice(0, marked.length - mark.length);
  let textStart = 0;
  while (textStart < body.length && PUNCTUATION.test(body[textStart])) textStart++;
  const tail = label.slice(tailStart);
  const hanCount = body.match(HAN)?.length ?? 0;
  return { body, mark, tail, level, text: body.slice(textStart), punctuation: tail.trim(), hanCount };
});

/** The rank of a break label: ToBI's `3-` and `3p` count as 3. Labels without a digit count as 1. */
export const breakLevel = memoise((label) => Number(/\d/.exec(label)?.[0] ?? (label.trim() === '' ? 0 : 1)));
