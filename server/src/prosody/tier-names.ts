import { groupBy } from '../base/collections';
import type { TierData } from '../textgrid/grid';
import { memoise } from './memo';

export type Role =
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

export interface NamedTier {
  readonly role: Role;
  readonly speaker: string;
  /** False where the role is only a part of the name, as in `cnvrstl-syllables`: the contents must agree. */
  readonly isCertain: boolean;
  /** For a prosodic unit, its place in the hierarchy: 1 for prosodic words, and up. Otherwise 0. */
  readonly prosodicRank: number;
}

/** Matched against names in lower case, without accents, spaces and punctuation. */
const NAMES: readonly (readonly [Role, RegExp, number?])[] = [
  ['words', /^(?:pwd?s?|pr(?:os(?:odic)?)?words?|韵律词)$/, 1],
  [
    'words',
    /^(?:words?|wrd|ort(?:mau|ho)?|mots?|worte?r?|palabras?|palavras?|parol[ae]|slovo|woorden|词语?|单词)$/,
  ],
  ['syllables', /^(?:syll?s?|syllab(?:le|e)s?|silben?|sill?abas?|mas|pinyin|py|音节|拼音)$/],
  ['characters', /^(?:char(?:acter)?s?|hanzi|hz|汉?字)$/],
  [
    'phones',
    /^(?:phon(?:e|eme)?s?|phn|ph|mau|seg(?:ment)?s?|fone(?:me?a)?s?|laute?|initialsfinals|音素|声韵母?)$/,
  ],
  ['breaks', /^(?:(?:tobi|prosodic)?breaks?(?:index|indices|levels?)?|bi|junctures?|停顿|间断)$/],
  ['tones', /^(?:(?:g?tobi)?tones?|g?tobi|(?:pitch)?accents?|prstr)$/],
  ['prominence', /^(?:prom(?:inen(?:ces?|t|z))?|proeminences?|重音)$/],
  ['melody', /^(?:melody|melodies|melodycodes?)$/],
  ['speaker', /^(?:speakers?(?:id)?|spk|locuteurs?|sprecher|hablantes?|说话人)$/],
  [
    'phrases',
    /^(?:pph?s?|ap|(?:prosodic|phonological|accentual|minor)phrases?|intermediate(?:phrases?)?|韵律短语)$/,
    2,
  ],
  ['phrases', /^(?:phrases?|短语)$/, 3],
  ['phrases', /^(?:iph?s?|(?:intonation(?:al)?|major)(?:phrases?|units?)?|语调短语)$/, 4],
  ['phrases', /^(?:utt(?:erance)?s?|sentences?|frases?|trn|ipus?|句子)$/],
];
const POINT_ROLES: readonly Role[] = ['breaks', 'tones', 'prominence'];

/** A model's drafts get no role, so that no model learns from them. Renaming the tier adopts its labels. */
export function isDraftTier(name: string): boolean {
  return /^\s*draft /i.test(name);
}

/** What each tier's name says of its role and speaker; undefined where it says nothing. */
export function readTierNames(tiers: readonly TierData[]): (NamedTier | undefined)[] {
  const named = tiers.map((tier) => {
    const reading = readName(tier.name);
    return reading && (tier.kind === 'interval' || POINT_ROLES.includes(reading.role)) ? reading : undefined;
  });
  if (named.every((name) => !name || name.isCertain)) return named;

  // The rest of a name such as `Ann_words` is a speaker only if two such speakers have tiers of one role.
  const doubtful = named.flatMap((name) => (name && !name.isCertain ? [name] : []));
  const rolesByAffix = groupBy(doubtful, (name) => name.speaker);
  const speakers = [...rolesByAffix].filter(([, names]) => new Set(names.map((name) => name.role)).size >= 2);
  const areSpeakers = new Set(speakers.length >= 2 ? speakers.map(([affix]) => affix) : []);
  return named.map((name) => {
    if (!name || name.isCertain) return name;
    return areSpeakers.has(name.speaker) ? { ...name, isCertain: true } : { ...name, speaker: '' };
  });
}

/** Splits MFA's and FAVE's `Ann - words`. */
export function splitSpeaker(name: string): { speaker: string; rest: string } {
  const dash = name.lastIndexOf(' - ');
  return dash < 0
    ? { speaker: '', rest: name }
    : { speaker: name.slice(0, dash).trim(), rest: name.slice(dash + 3).trim() };
}

const readName = memoise((name): NamedTier | null => {
  if (isDraftTier(name)) return null;
  const whole = lookUp(name, '', true);
  if (whole) return whole;
  const { speaker, rest } = splitSpeaker(name);
  if (speaker) return lookUp(rest, speaker, true) ?? lookUp(speaker, rest, true);
  const parts = name.split(/[\s_:@./-]+/).filter(Boolean);
  if (parts.length < 2 || /^ids?$/i.test(parts[parts.length - 1])) return null;
  for (const [index, part] of parts.slice(0, 8).entries()) {
    const partial = lookUp(part, parts.toSpliced(index, 1).join(' '), false);
    if (partial && partial.role !== 'speaker') return partial;
  }
  return null;
});

function lookUp(name: string, speaker: string, isCertain: boolean): NamedTier | null {
  const plain = name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
  const match = NAMES.find(([, pattern]) => pattern.test(plain));
  return match ? { role: match[0], speaker, isCertain, prosodicRank: match[2] ?? 0 } : null;
}
