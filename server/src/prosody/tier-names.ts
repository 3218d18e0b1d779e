import { memoise } from './memo';

export type Role =
  | 'transcript'
  | 'phrases'
  | 'words'
  | 'syllables'
  | 'characters'
  | 'phones'
  | 'breaks'
  | 'tones'
  | 'prominence'
  | 'melody'
  | 'speaker';

export interface OwnedName {
  readonly speaker: string;
  readonly rest: string;
}

interface NamedTier {
  /** `none` is for names such as `comments` and `vowel`, whatever their tiers hold. */
  readonly role: Role | 'none';
  /** False where the role is only a part of the name, as in `cnvrstl-syllables`: the contents must agree. */
  readonly isCertain: boolean;
  /** For a prosodic unit, its place in the hierarchy: 1 for prosodic words, and up. Otherwise 0. */
  readonly prosodicRank: number;
}

/** Matched against names in lower case, without accents, spaces and punctuation. */
const NAMES: readonly (readonly [NamedTier['role'], RegExp, number?])[] = [
  ['words', /^(?:pwd?s?|pr(?:os(?:odic)?)?words?|韵律词)$/, 1],
  [
    'words',
    /^(?:words?|wrd|wd|tok(?:en)?s?(?:align)?|ort(?:mau|ho|hography|hographic)?|mots?|worte?r?|palabras?|palavras?|parol[ae]|slovo|woorden|词语?|单词)$/,
  ],
  [
    'syllables',
    /^(?:syll?s?|syllab(?:le|e)s?|silben?|sill?abas?|mas|pinyin|py|jyutping|romani[sz]ation|syllalign|音节|拼音)$/,
  ],
  ['characters', /^(?:char(?:acter)?s?|hanzi|hz|汉?字)$/],
  [
    'phones',
    /^(?:phon(?:e|eme)?s?|phn|ph|phonalign|mau|seg(?:ment)?s?|fone(?:me?a)?s?|laute?|initialsfinals|音素|声韵母?)$/,
  ],
  ['breaks', /^(?:(?:tobi|prosodic)?breaks?(?:index|indices|levels?)?|bi|junctures?|停顿|间断)$/],
  ['tones', /^(?:(?:g?tobi)?tones?|g?tobi|(?:pitch)?accents?|prstr)$/],
  ['prominence', /^(?:prom(?:inen(?:ces?|t|z))?|proeminences?|重音)$/],
  ['melody', /^(?:melody|melodies|melodycodes?)$/],
  ['speaker', /^(?:speakers?(?:id)?|sp[kd](?:mau)?|locuteurs?|sprecher|hablantes?|说话人)$/],
  [
    'phrases',
    /^(?:pph?s?|ap|(?:prosodic|phonological|accentual|minor)phrases?|intermediate(?:phrases?)?|ntb|pus?|prosodicunits?|韵律短语)$/,
    2,
  ],
  ['phrases', /^(?:phrases?|短语)$/, 3],
  ['phrases', /^(?:iph?s?|ius?|tb|(?:intonation(?:al)?|major)(?:phrases?|units?)?|语调短语)$/, 4],
  ['phrases', /^(?:utt(?:erance)?s?|sentences?|frases?|satze?|trn|ipus?|句子)$/],
  [
    'transcript',
    /^(?:te?xte?o?|tx|trs|transcri(?:pt|ption|cao|pcion)s?|transkript(?:ion)?|turns?|lyrics|文本|转写)$/,
  ],
  [
    'none',
    /^(?:comments?|commentaires?|kommentare?|com|notes?|remarks?|misc|gloss(?:es)?|gls?|segnum|ge|translations?|ft|ref|morph(?:eme)?s?|mb|pos|ps|lemmas?|vowels?|consonants?|vot|ratings?|scores?|counts?|confidence|judge?ments?|silences|ka[ns](?:mau)?|(?:pron|ph[on]n?)tokalign|备注|翻译)$/,
  ],
];
const NO_ROLE: NamedTier = { role: 'none', isCertain: true, prosodicRank: 0 };
export const SPEECH_ROLES: readonly Role[] = [
  'transcript',
  'phrases',
  'words',
  'syllables',
  'characters',
  'phones',
];

export function isSpeechRole(role: string | null | undefined): boolean {
  return SPEECH_ROLES.some((each) => each === role);
}

/** A model's drafts get no role, so that no model learns from them. Renaming the tier adopts its labels. */
export function isDraftTier(name: string): boolean {
  return /^\s*draft /i.test(name);
}

/** Splits MFA's and FAVE's `Ann - words`, LaBB-CAT's `words - Ann` and ELAN's `words@Ann`. */
export function splitSpeaker(name: string): OwnedName {
  const dash = name.lastIndexOf(' - ');
  const [first, second] = (
    dash < 0 ? (/^(.+)@(.+)$/.exec(name)?.slice(1) ?? []) : [name.slice(0, dash), name.slice(dash + 3)]
  ).map((part) => part.trim());
  if (!first || !second || lookUp(name, true)) return { speaker: '', rest: name };
  const isKindFirst = lookUp(second, true) === null && (dash < 0 || lookUp(first, true) !== null);
  return isKindFirst ? { speaker: second, rest: first } : { speaker: first, rest: second };
}

/** What a tier's name, without its speaker, says of its role. */
export const readTierName = memoise((name): NamedTier | null => {
  if (isDraftTier(name)) return NO_ROLE;
  const whole = lookUp(name, true);
  if (whole) return whole;
  const parts = name.split(/[\s_:@./()-]+/).filter(Boolean);
  if (parts.length < 2 || /^ids?$/i.test(parts[parts.length - 1])) return null;
  const partial = parts.slice(0, 8).flatMap((part) => lookUp(part, false) ?? []);
  // `sentence-phonemes` spells each sentence out.
  if (['phrases', 'phones'].every((role) => partial.some((each) => each.role === role))) return NO_ROLE;
  return (
    partial.find(({ role }) => role === 'none') ?? partial.find(({ role }) => role !== 'speaker') ?? null
  );
});

/** For a prosodic unit, its place in the hierarchy. Otherwise 0. */
export function prosodicRankOf(tierName: string): number {
  return readTierName(splitSpeaker(tierName).rest)?.prosodicRank ?? 0;
}

function lookUp(name: string, isCertain: boolean): NamedTier | null {
  // CHILDES's mother is no French word.
  if (name === 'MOT') return null;
  const plain = name
    .normalize('NFD')
    .toLowerCase()
    // FLEx writes `word-txt-fr` and `phrase-txt-fr`.
    .replace(/^phrase-txt-.*/, 'text')
    .replace(/-txt-[a-z-]+$/, '')
    .replace(/[^\p{L}\d]/gu, '');
  const match = NAMES.find(([, pattern]) => pattern.test(plain));
  return match ? { role: match[0], isCertain, prosodicRank: match[2] ?? 0 } : null;
}
