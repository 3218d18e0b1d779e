// The kinds of sound that phones are made of, and what acoustic phonetics says of each.
import type { Manner } from '../../languages/manner';

/** The lowest, the typical and the highest level of a band, in dB against the same band of the vowels nearby. */
type Levels = readonly [least: number, typical: number, most: number];

interface SoundKind {
  /** Below 400 Hz, where voicing shows; up to 2.7 kHz, the first two formants; and from 3.7 kHz, frication. */
  readonly bands: readonly [low: Levels, middle: Levels, high: Levels];
  /** What an unvoiced and a voiced frame cost. */
  readonly voicing: readonly [unvoiced: number, voiced: number];
  /** Whether it must rise above the recording's noise. */
  readonly isAudible: boolean;
}

const ANY = 99;
const [VOICED, VOICELESS, EITHER] = [
  [0.7, 0],
  [0, 0.7],
  [0, 0],
] as const;
/** Voicing often dies away within an obstruent, and often lingers into one. */
const [OFTEN_VOICED, OFTEN_VOICELESS] = [
  [0.2, 0],
  [0, 0.3],
] as const;

// prettier-ignore
const KINDS = {
  // Anything this far below the vowels is a pause to a listener, even if it is echo or breath.
  silence:     { bands: [[-ANY, -30, -20], [-ANY, -36, -24], [-ANY, -17, -10]], voicing: VOICELESS, isAudible: false },
  // The vowel before a closure still rings in it.
  closure:     { bands: [[-ANY, -26, -14], [-ANY, -32, -26], [-ANY, -15, -8]], voicing: OFTEN_VOICELESS, isAudible: false },
  // The lowest harmonics pass through the walls of a closed mouth.
  voiceBar:    { bands: [[-20, -8, 0], [-ANY, -26, -16], [-ANY, -12, -5]], voicing: OFTEN_VOICED, isAudible: true },
  burst:       { bands: [[-ANY, -20, -6], [-26, -16, -4], [-ANY, -2, ANY]], voicing: OFTEN_VOICELESS, isAudible: true },
  // Only sibilants are louder than vowels in the high band.
  sibilance:   { bands: [[-ANY, -26, -14], [-ANY, -20, -8], [-2, 8, ANY]], voicing: VOICELESS, isAudible: true },
  frication:   { bands: [[-ANY, -25, -14], [-32, -22, -10], [-14, -4, ANY]], voicing: VOICELESS, isAudible: true },
  buzz:        { bands: [[-22, -10, -2], [-30, -20, -10], [-ANY, -3, ANY]], voicing: OFTEN_VOICED, isAudible: true },
  // Noise that has a vowel's formants.
  aspiration:  { bands: [[-ANY, -18, -4], [-28, -14, -6], [-ANY, -2, 6]], voicing: EITHER, isAudible: true },
  // The nose passes the low band, and damps the formants.
  murmur:      { bands: [[-10, -2, ANY], [-30, -16, -8], [-ANY, -9, -2]], voicing: VOICED, isAudible: true },
  approximant: { bands: [[-8, -4, ANY], [-24, -12, 0], [-ANY, -7, 2]], voicing: VOICED, isAudible: true },
  vowel:       { bands: [[-6, 0, ANY], [-12, 0, ANY], [-ANY, 0, 8]], voicing: [1, 0], isAudible: true },
  unknown:     { bands: [[-ANY, -8, ANY], [-26, -12, ANY], [-ANY, -4, ANY]], voicing: [0.4, 0.3], isAudible: true },
} as const satisfies Record<string, SoundKind>;

type Name = keyof typeof KINDS;
const NAMES = Object.keys(KINDS) as Name[];

export const VOWEL = NAMES.indexOf('vowel');

/** As kernels/assembly/shared/aligner-layout.ts lays them out. */
export const SOUND_TABLE = Float32Array.from(
  [
    ...[0, 1, 2].flatMap((bound) => [0, 1, 2].map((band) => (kind: SoundKind) => kind.bands[band][bound])),
    ...[0, 1].map((isVoiced) => (kind: SoundKind) => kind.voicing[isVoiced]),
    (kind: SoundKind) => Number(kind.isAudible),
  ].flatMap((row) => Object.values(KINDS).map(row)),
);

export type UnitClass = Manner | 'pause';

interface Makeup {
  /** For each of a phone's three states, its kind of sound. */
  readonly sounds: readonly number[];
  /** Its length before any is learned. Only the ratios count, as they are scaled to each utterance's tempo. */
  readonly usualFrames: number;
}

function makeup(usualFrames: number, onset: Name, middle = onset, offset = middle): Makeup {
  return { sounds: [onset, middle, offset].map((name) => NAMES.indexOf(name)), usualFrames };
}

export const MAKEUPS: Record<UnitClass, Makeup> = {
  pause: makeup(0, 'silence'),
  vowel: makeup(10, 'vowel'),
  'nasal rhyme': makeup(17, 'vowel', 'vowel', 'murmur'),
  glide: makeup(6, 'approximant'),
  liquid: makeup(6, 'approximant'),
  nasal: makeup(9, 'murmur'),
  'voiceless stop': makeup(9, 'closure', 'closure', 'burst'),
  'voiced stop': makeup(9, 'voiceBar', 'voiceBar', 'buzz'),
  'glottal stop': makeup(9, 'closure'),
  'voiceless affricate': makeup(9, 'closure', 'sibilance'),
  'voiced affricate': makeup(9, 'voiceBar', 'buzz'),
  sibilant: makeup(9, 'sibilance'),
  'voiceless fricative': makeup(9, 'frication'),
  'voiced fricative': makeup(9, 'buzz'),
  aspirate: makeup(9, 'aspiration'),
  unknown: makeup(9, 'unknown'),
};
