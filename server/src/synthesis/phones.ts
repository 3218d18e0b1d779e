/** F1 to F3 in Hz, for a long vocal tract. */
export type Formants = readonly [number, number, number];

/** A steady stretch of a phone. Levels are linear, and 1 is a vowel's. */
export interface Gesture {
  /** Its length, relative to the phone's other gestures. */
  readonly weight: number;
  /** Absent where the sound takes the colour of the next vowel. */
  readonly formants?: Formants;
  readonly voicing: number;
  readonly noise: number;
  readonly noiseHz: number;
}

export interface PhoneModel {
  readonly durationSec: number;
  readonly gestures: readonly Gesture[];
}

const voiced = (formants: Formants, voicing = 1, weight = 1): Gesture => ({
  weight,
  formants,
  voicing,
  noise: 0,
  noiseHz: 0,
});
const hiss = (noiseHz: number, noise: number, weight = 1): Gesture => ({
  weight,
  voicing: 0,
  noise,
  noiseHz,
});
const closure = (weight: number): Gesture => hiss(0, 0, weight);
const breath = (weight: number): Gesture => hiss(1500, 0.12, weight);
const phone = (durationSec: number, ...gestures: Gesture[]): PhoneModel => ({ durationSec, gestures });

const plainStop = (burstHz: number): PhoneModel => phone(0.055, closure(2), hiss(burstHz, 0.25));
const aspiratedStop = (burstHz: number): PhoneModel =>
  phone(0.105, closure(2), hiss(burstHz, 0.3), breath(3));
const plainAffricate = (noiseHz: number): PhoneModel => phone(0.07, closure(2), hiss(noiseHz, 0.25, 3));
const aspiratedAffricate = (noiseHz: number): PhoneModel =>
  phone(0.115, closure(1), hiss(noiseHz, 0.3, 2), breath(1));
const [DENTAL_HZ, PALATAL_HZ, RETROFLEX_HZ] = [6200, 4400, 3100];

export const INITIALS: Readonly<Record<string, PhoneModel>> = {
  b: plainStop(800),
  d: plainStop(3800),
  g: plainStop(1900),
  p: aspiratedStop(800),
  t: aspiratedStop(3800),
  k: aspiratedStop(1900),
  z: plainAffricate(DENTAL_HZ),
  j: plainAffricate(PALATAL_HZ),
  zh: plainAffricate(RETROFLEX_HZ),
  c: aspiratedAffricate(DENTAL_HZ),
  q: aspiratedAffricate(PALATAL_HZ),
  ch: aspiratedAffricate(RETROFLEX_HZ),
  s: phone(0.11, hiss(DENTAL_HZ, 0.28)),
  x: phone(0.11, hiss(PALATAL_HZ, 0.3)),
  sh: phone(0.11, hiss(RETROFLEX_HZ, 0.32)),
  f: phone(0.085, hiss(5200, 0.08)),
  h: phone(0.09, hiss(1300, 0.15)),
  m: phone(0.065, voiced([250, 900, 2200], 0.45)),
  n: phone(0.06, voiced([250, 1500, 2600], 0.45)),
  l: phone(0.055, voiced([340, 1250, 2900], 0.5)),
  r: phone(0.06, voiced([320, 1450, 1800], 0.5)),
};

/** The sounds that finals are spelt with. `ii` follows z, c and s, and `iii` the retroflexes. */
const SOUNDS: Readonly<Record<string, Gesture>> = {
  iii: voiced([390, 1650, 2000], 1, 2),
  ii: voiced([380, 1300, 2700], 1, 2),
  ng: voiced([280, 1000, 2500], 0.55, 1.3),
  a: voiced([780, 1250, 2600], 1, 2.5),
  e: voiced([500, 1300, 2500], 1, 2),
  o: voiced([510, 850, 2550], 1, 2),
  i: voiced([300, 2250, 3000]),
  u: voiced([330, 720, 2400]),
  v: voiced([300, 1950, 2350]),
  n: voiced([280, 1600, 2600], 0.55, 1.3),
  r: voiced([470, 1400, 1700]),
};
const FRONT_E = voiced([520, 1850, 2600], 1, 2);
const SOUND_PATTERN = new RegExp(Object.keys(SOUNDS).join('|'), 'g');

export function finalModel(final: string): PhoneModel {
  const isFronted = /^(ie|ve|ian|van|u?ei)$/.test(final);
  const gestures = Array.from(final.matchAll(SOUND_PATTERN), ([sound]) =>
    isFronted && /[ae]/.test(sound) ? FRONT_E : SOUNDS[sound],
  );
  return phone(0.115 + 0.018 * gestures.length, ...gestures);
}
