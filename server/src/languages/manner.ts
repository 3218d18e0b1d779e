// How a phone is made, read from its symbol. That says what it must sound like, whatever a corpus's labels say.

/** The manner of articulation, with the voicing where that changes the sound. */
export type Manner =
  | 'vowel'
  /** A vowel and its nasal coda under one label, as Mandarin's `ang`. */
  | 'nasal rhyme'
  | 'glide'
  | 'liquid'
  | 'nasal'
  | 'voiceless stop'
  | 'voiced stop'
  | 'glottal stop'
  | 'voiceless affricate'
  | 'voiced affricate'
  | 'sibilant'
  | 'voiceless fricative'
  | 'voiced fricative'
  | 'aspirate'
  | 'unknown';

export function mannerTable(rows: Partial<Record<Manner, string>>): ReadonlyMap<string, Manner> {
  const entries = Object.entries(rows) as [Manner, string][];
  return new Map(entries.flatMap(([name, symbols]) => symbols.split(' ').map((symbol) => [symbol, name])));
}

const ARPABET = mannerTable({
  'voiceless stop': 'p t k',
  'voiced stop': 'b d g',
  'glottal stop': 'q',
  'voiceless affricate': 'ch',
  'voiced affricate': 'jh',
  sibilant: 's sh',
  'voiceless fricative': 'f th',
  'voiced fricative': 'v dh z zh',
  aspirate: 'hh hv h',
  nasal: 'm n ng nx em en eng',
  liquid: 'l r dx el',
  glide: 'w y',
});

/** Each row has IPA, then SAMPA, then Greek and Cyrillic letters. */
const IPA = mannerTable({
  vowel:
    'a e i o u y ɑ ɐ ɒ æ ɛ ɜ ɞ ə ɘ ɚ ɝ ɨ ɪ ɔ ø œ ɶ ɵ ɤ ʊ ʉ ɯ ʌ ʏ ɩ ɷ ɿ ʅ ᵻ ı ' +
    'A E I O U Y Q V M @ { } & 1 2 3 6 7 8 9 α ε η ι ο υ ω а е и о у ы э ю я і є',
  'voiceless stop': 'p t k q c ʈ π τ κ п т к',
  'voiced stop': 'b d g ɡ ɟ ɖ ɢ ɓ ɗ ʄ ɠ ʛ б д г',
  'glottal stop': 'ʔ ʡ ?',
  'voiceless affricate': 'ts tʃ tɕ tʂ ʈʂ tɬ pf cç kx ʦ ʧ ʨ tS ch ц ч',
  'voiced affricate': 'dz dʒ dʑ dʐ ɖʐ ɟʝ ʣ ʤ ʥ dZ',
  sibilant: 's ʃ ʂ ɕ S ß σ ς с ш щ',
  'voiceless fricative': 'f θ x χ ç ɸ ħ ɬ ʍ ɧ T C X K φ ф х',
  'voiced fricative': 'z ʒ ʐ ʑ v ð ɣ ʁ β ʝ ʕ ɮ Z D G B R γ δ ζ в з ж',
  aspirate: 'h ɦ',
  nasal: 'm n ŋ ɲ ɳ ɴ ɱ N J F μ ν м н',
  liquid: 'l ɭ ʎ ɫ ʟ r ɾ ɽ ʀ ɹ ɻ ɺ ʙ ł L 4 5 λ ρ л р',
  glide: 'j w ɥ ɰ ʋ H й',
});

const VOICELESS = /[\u0325\u030a]|_0/;
const SYLLABIC = /[\u0329\u030d=]/;
/** Diacritics, ties, stress, length and secondary articulations. */
const MODIFIERS = /[\p{M}\p{Lm}\p{Sk}'"%:]/gu;

/** For IPA, SAMPA and the letters of most orthographies. The symbol has no tone or stress. */
export function ipaManner(symbol: string): Manner {
  const decomposed = symbol.normalize('NFD');
  const [first = '', second = ''] = IPA.has(symbol) ? symbol : decomposed.replace(MODIFIERS, '');
  const found = IPA.get(first + second) ?? IPA.get(first) ?? IPA.get(first.toLowerCase()) ?? 'unknown';
  // Mandarin's apical vowels are written as syllabic z and ʐ.
  if (found === 'voiced fricative' && SYLLABIC.test(decomposed)) return 'vowel';
  return VOICELESS.test(decomposed) && !found.includes('stop') ? 'unknown' : found;
}

export function arpabetManner(symbol: string): Manner {
  return ARPABET.get(symbol.toLowerCase()) ?? (/^[aeiou]/i.test(symbol) ? 'vowel' : 'unknown');
}
