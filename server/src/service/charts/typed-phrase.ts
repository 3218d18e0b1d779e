import { MAX_TONES } from '../../base/config';
import { UserError } from '../../base/errors';
import type { Juncture } from '../../models/cdm/context';
import type { Language, Spelling } from '../../languages/language';
import { SYMBOLS } from '../../languages/phone-sets';
import { mention } from '../../textgrid/spelling';

/** A chart of more could not be read. */
const MAX_SYLLABLES = 40;

/** A boundary mark, a pause, or a syllable with a star or its alternatives. Anything else is a fault. */
const TOKEN = /(#[1-4]?|\|)|([,.;:!?，。；：！？、])|([\p{L}\p{M}]+[\d˥-˩⁰¹²³⁴-⁹]*)(\*|\s*\([^)]*\))?|\S/gu;

export interface TypedSyllable {
  /** One, or one for each variant of the phrase. */
  readonly choices: readonly (Spelling & { readonly text: string; readonly tone: number })[];
  juncture: Juncture;
  isBeforePause: boolean;
}

/**
 * Reads a phrase in the paper's notation, `zhang1 xing1(xing2, xing3) chen2 # he2`. `xing*` stands for each full tone.
 * `#` ends a prosodic word, `|` or `#2` a prosodic phrase, and punctuation is a pause.
 */
export function readTypedPhrase(phrase: string, language: Language): TypedSyllable[] {
  const syllables: TypedSyllable[] = [];
  for (const [token, mark, pause, written, variation] of phrase.matchAll(TOKEN)) {
    const last = syllables.at(-1);
    if (written)
      syllables.push({ choices: choicesOf(language, written, variation), juncture: 0, isBeforePause: false });
    else if (!mark && !pause) throw new UserError(`${mention(token)} has no meaning in a phrase.`);
    else if (last) {
      last.juncture = /^#1?$/.test(token) && last.juncture < 2 ? 1 : 2;
      last.isBeforePause ||= Boolean(pause);
    }
    if (syllables.length > MAX_SYLLABLES)
      throw new UserError(`A phrase can have ${MAX_SYLLABLES} syllables at most.`);
  }
  if (syllables.length === 0)
    throw new UserError(
      'Type a phrase as the corpus spells it, with spaces between syllables, such as "zhang1 xing* chen2 # he2".',
    );
  const counts = new Set(syllables.map(({ choices }) => choices.length).filter((count) => count > 1));
  if (counts.size > 1)
    throw new UserError('Syllables are varied together, so each needs the same number of choices.');
  return syllables;
}

function choicesOf(language: Language, written: string, variation = ''): TypedSyllable['choices'] {
  if (!language.tones) throw new UserError('The corpus has no tones.');
  const { names, neutral, notation } = language.tones;
  const bare = notation.strip(written.toLowerCase());
  if (variation === '*') {
    const full = names.filter((name) => name !== neutral);
    return full.map((name) => ({
      ...spell(language, bare),
      text: notation.write(bare, name, []),
      tone: names.indexOf(name) + 1,
    }));
  }
  const texts = [written, ...(variation.match(/[^\s(),，]+/g) ?? [])];
  if (texts.length > MAX_TONES) throw new UserError(`A syllable can have ${MAX_TONES} choices at most.`);
  return texts.map((text) => {
    const marked = notation.read(text.toLowerCase()) ?? notation.unmarked(text);
    // The names of a tier of tones follow their syllables, as in "maHL".
    const [suffix = ''] = marked
      ? []
      : names.filter((name) => text.endsWith(name)).sort((a, b) => b.length - a.length);
    const spelling = spell(
      language,
      notation.strip(text.slice(0, text.length - suffix.length).toLowerCase()),
    );
    const tone = names.indexOf(marked ?? suffix) + 1;
    if (tone === 0) throw new UserError(`${mention(text)} needs a tone: ${names.join(', ')}, or * for each.`);
    return { ...spelling, text, tone };
  });
}

/** Without a romanisation to go by, each letter is a phone. */
function spell({ id, script }: Language, toneless: string): Spelling {
  const letters: string[] = toneless.match(/\P{M}\p{M}*/gu) ?? [];
  const vowel = letters.findIndex((letter) => SYMBOLS.classOf(letter).isNucleus);
  const spelling = script
    ? script.readRomanised(toneless)
    : vowel >= 0 && SYMBOLS.spell(letters.slice(0, vowel), letters[vowel], letters.slice(vowel + 1));
  if (!spelling) throw new UserError(`${mention(toneless)} is no syllable${script ? ` of ${id}` : ''}.`);
  return spelling;
}
