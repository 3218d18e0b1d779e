import { memoise } from '../../prosody/memo';
import { TONE_LETTERS } from '../tone-marks';
import { NEUTRAL_TONE, spell } from './pinyin';

const TONES = new Map(Object.entries({ '˥˥': 1, '˥': 1, '˧˥': 2, '˨˩˦': 3, '˥˩': 4 }));
const table = (pairs: string): Map<string, string> =>
  new Map(pairs.split(' ').map((pair) => pair.split('=') as [string, string]));

const ONSETS = table(
  'p=b pʰ=p m=m f=f t=d tʰ=t n=n ɲ=n l=l ʎ=l k=g kʰ=k x=h tɕ=j tɕʰ=q ɕ=x ' +
    'ʈʂ=zh ʈʂʰ=ch ʂ=sh ʐ=r ɻ=r ts=z tsʰ=c s=s ʔ=',
);
const GLIDES = table('j=i w=u ɥ=v');
const NUCLEI = table('ə=e ɤ=e ɛ=e y=v aj=ai ej=ei aw=ao au=ao ow=ou ʊ=u z̩=ii ʐ̩=iii');
const CODAS = table('ŋ=ng ɻ=r');
/** Where joining the parts does not give pinyin's spelling. */
const RESPELLED = table('ien=ian ven=van ung=ong iung=iong');

/** The tone that MFA's tone letters stand for; 0 if there are none. Any short level tone but `˥` is neutral. */
export const toneOfLetters = memoise((label) => {
  const letters = TONE_LETTERS.exec(label)?.[0];
  return letters === undefined ? 0 : (TONES.get(letters) ?? NEUTRAL_TONE);
});

/** Spells one syllable's IPA phones, without their tone letters, as a pinyin initial and final. */
export function spellIpa(
  onset: readonly string[],
  nucleus: string,
  coda: readonly string[],
): { initial: string; final: string } {
  let [initial, glide] = ['', ''];
  for (const phone of onset) {
    const consonant = phone.replace(/[ʲʷ]/g, '');
    if (GLIDES.has(phone)) glide = GLIDES.get(phone) ?? '';
    else initial = ONSETS.get(consonant) ?? consonant;
    // The third version of the phone set fuses a glide into its onset.
    if (/[ʲɲʎɕ]/.test(phone)) glide = phone.includes('ʷ') ? 'v' : 'i';
    else if (phone.includes('ʷ')) glide = 'u';
  }
  const vowel = NUCLEI.get(nucleus) ?? nucleus;
  const isGlideHeard = !vowel.startsWith(glide) && vowel !== 'v';
  const joined =
    (isGlideHeard ? glide : '') + vowel + coda.map((phone) => CODAS.get(phone) ?? phone).join('');
  return spell(initial, RESPELLED.get(joined) ?? joined);
}
