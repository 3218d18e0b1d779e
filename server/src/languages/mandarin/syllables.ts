import { memoise } from '../../prosody/memo';
import { spell, withoutErhua } from './pinyin';

/** The finals that each initial takes in Standard Mandarin, as pinyin spells them, with v for ü. */
const FINALS_BY_INITIAL: Readonly<Record<string, string>> = {
  '': 'a o e ai ei ao ou an en ang eng er m n ng hm hng',
  y: 'a o e ai ao ou an ang ong i in ing u ue uan un',
  w: 'a o ai ei an en ang eng u',
  b: 'a o ai ei ao an en ang eng i ie iao ian in iang ing u',
  p: 'a o ai ei ao ou an en ang eng i ia ie iao ian in ing u',
  m: 'a o e ai ei ao ou an en ang eng i ie iao iu ian in ing u',
  f: 'a o ei ou an en ang eng iao u',
  d: 'a e ai ei ao ou an en ang eng ong i ia ie iao iu ian in ing u uo ui uan un',
  t: 'a e ai ei ao ou an ang eng ong i ie iao ian ing u uo ui uan un',
  n: 'a e ai ei ao ou an en ang eng ong i ia ie iao iu ian in iang ing u uo uan un v ve ue',
  l: 'a o e ai ei ao ou an ang eng ong i ia ie iao iu ian in iang ing u uo uan un v ve ue van',
  g: 'a e ai ei ao ou an en ang eng ong u ua uo uai ui uan un uang',
  k: 'a e ai ei ao ou an en ang eng ong u ua uo uai ui uan un uang',
  h: 'a e ai ei ao ou an en ang eng ong u ua uo uai ui uan un uang',
  j: 'i ia ie iao iu ian in iang ing iong u ue uan un',
  q: 'i ia ie iao iu ian in iang ing iong u ue uan un',
  x: 'i ia ie iao iu ian in iang ing iong u ue uan un',
  zh: 'a e ai ei ao ou an en ang eng ong i u ua uo uai ui uan un uang',
  ch: 'a e ai ao ou an en ang eng ong i u ua uo uai ui uan un uang',
  sh: 'a e ai ei ao ou an en ang eng i u ua uo uai ui uan un uang',
  r: 'e ao ou an en ang eng ong i u ua uo ui uan un',
  z: 'a e ai ei ao ou an en ang eng ong i u uo ui uan un',
  c: 'a e ai ei ao ou an en ang eng ong i u uo ui uan un',
  s: 'a e ai ao ou an en ang eng ong i u uo ui uan un',
};

const PAIRS = Object.entries(FINALS_BY_INITIAL).flatMap(([initial, finals]) =>
  finals.split(' ').map((final) => ({ initial, final })),
);

/** Without tones. */
export const SYLLABLES: ReadonlySet<string> = new Set(PAIRS.map(({ initial, final }) => initial + final));

/** Whether a toneless syllable exists, with or without the r of erhua. */
export function isSyllable(toneless: string): boolean {
  const spelt = toneless.replace(/ü|u:/, 'v').replace(/^([jqxy])v/, '$1u');
  return spelt === 'r' || SYLLABLES.has(withoutErhua(spelt));
}

/** The initials that a toneless final takes, whichever phone set spells it. */
export const initialsBefore = memoise((written): ReadonlySet<string> => {
  const final = withoutErhua(written);
  const pairs = PAIRS.filter(
    (pair) => spell(pair.initial, pair.final).final === spell(pair.initial, final).final,
  );
  return new Set(pairs.map(({ initial }) => initial));
});
