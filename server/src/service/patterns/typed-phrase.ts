import { UserError } from '../../base/errors';
import type { Juncture } from '../../models/cdm/context';
import { type Pinyin, readPinyin, splitTone } from '../../languages/mandarin/pinyin';
import { mention } from '../../textgrid/spelling';

/** A chart of more could not be read. */
const MAX_SYLLABLES = 40;
const MAX_VARIANTS = 5;
const FULL_TONES = [1, 2, 3, 4];

/** A boundary mark, a pause, or a syllable with a star or its alternatives. Anything else is a fault. */
const TOKEN = /(#[1-4]?|\|)|([,.;:!?，。；：！？、])|([\p{L}\p{M}]+\d?)(\*|\s*\([^)]*\))?|\S/gu;

export interface TypedSyllable {
  /** One, or one for each variant of the phrase. */
  readonly choices: readonly (Pinyin & { readonly text: string })[];
  juncture: Juncture;
  isBeforePause: boolean;
}

/**
 * Reads a phrase in the paper's notation, `zhang1 xing1(xing2, xing3) chen2 # he2`. `xing*` stands for tones 1 to 4.
 * `#` ends a prosodic word, `|` or `#2` a prosodic phrase, and punctuation is a pause.
 */
export function readTypedPhrase(phrase: string): TypedSyllable[] {
  const syllables: TypedSyllable[] = [];
  for (const [token, mark, pause, written, variation] of phrase.matchAll(TOKEN)) {
    const last = syllables.at(-1);
    if (written)
      syllables.push({ choices: choicesOf(written, variation), juncture: 0, isBeforePause: false });
    else if (!mark && !pause) throw new UserError(`${mention(token)} has no meaning in a phrase.`);
    else if (last) {
      last.juncture = /^#1?$/.test(token) && last.juncture < 2 ? 1 : 2;
      last.isBeforePause ||= Boolean(pause);
    }
    if (syllables.length > MAX_SYLLABLES)
      throw new UserError(`A phrase can have ${MAX_SYLLABLES} syllables at most.`);
  }
  if (syllables.length === 0)
    throw new UserError('Type a phrase in pinyin, such as "zhang1 xing* chen2 # he2".');
  const counts = new Set(syllables.map(({ choices }) => choices.length).filter((count) => count > 1));
  if (counts.size > 1)
    throw new UserError('Syllables are varied together, so each needs the same number of choices.');
  return syllables;
}

function choicesOf(written: string, variation = ''): TypedSyllable['choices'] {
  const others = variation.match(/[^\s(),，]+/g) ?? [];
  const texts =
    variation === '*'
      ? FULL_TONES.map((tone) => `${splitTone(written).letters}${tone}`)
      : [written, ...others];
  if (texts.length > MAX_VARIANTS)
    throw new UserError(`A syllable can have ${MAX_VARIANTS} choices at most.`);
  return texts.map((text) => {
    const pinyin = readPinyin(text.toLowerCase());
    if (!pinyin) throw new UserError(`${mention(text)} is no pinyin syllable.`);
    if (pinyin.tone === 0)
      throw new UserError(`${mention(text)} needs a tone: 1 to 5, or * for each of 1 to 4.`);
    return { ...pinyin, text };
  });
}
