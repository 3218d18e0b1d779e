// Meaningless speech whose every glottal pulse is known, in voices from creaky men to children.
import type { Random } from '../../server/src/base/random';
import { smooth } from '../../server/src/synthesis/controls';
import { Resonator, SAMPLE_RATE } from '../../server/src/synthesis/voice';

interface Babble {
  readonly samples: Float32Array;
  /** For each millisecond: the F0 between two regular glottal closures, as a laryngograph would show it; NaN in irregular creak; else 0. */
  readonly hz: Float32Array;
}

/** Levels are dB relative to a vowel. */
interface Gesture {
  readonly ms: number;
  readonly formants: readonly number[];
  readonly voiceDb?: number;
  /** How closed the mouth is, from 0 to 1. */
  readonly closure?: number;
  readonly breathDb?: number;
  readonly frictionDb?: number;
  readonly frictionHz?: number;
}

const SAMPLES_PER_MS = SAMPLE_RATE / 1000;

export const between = (random: Random, low: number, high: number): number =>
  low + (high - low) * random.next();
export const gainOf = (db: number | undefined): number => (db === undefined ? 0 : 10 ** (db / 20));

export function babble(random: Random, meanHz: number, durationSec: number): Babble {
  const gestures = planGestures(random, (meanHz / 120) ** 0.25, 1000 * durationSec);
  const track = (valueOf: (gesture: Gesture) => number, smoothingMs: number): Float32Array =>
    smoothed(
      Float32Array.from(gestures.flatMap((gesture) => Array<number>(gesture.ms).fill(valueOf(gesture)))),
      smoothingMs,
    );
  const voice = track(({ voiceDb }) => gainOf(voiceDb), 0);
  const closure = track((gesture) => gesture.closure ?? 0, between(random, 2, 6));
  const { source, hz } = glottis(random, voice, closure, intonation(random, meanHz, voice.length));
  const formants = [0, 1, 2].map((index) => track((gesture) => gesture.formants[index], 10));
  const breath = track(({ breathDb }) => gainOf(breathDb), 4);
  const friction = track(({ frictionDb }) => gainOf(frictionDb), 1.5);
  const frictionHz = track((gesture) => gesture.frictionHz ?? 3000, 0);

  const tract = [between(random, 45, 130), between(random, 70, 150), 180].map(
    (width) => new Resonator(width),
  );
  const constriction = new Resonator(1500);
  const samples = new Float32Array(source.length);
  const [breathiness, breathBass] = [gainOf(between(random, -35, -14)), between(random, 0.3, 1)];
  let [muffled, lastWhite] = [0, 0];
  for (let ms = 0; ms < voice.length; ms++) {
    tract.forEach((formant, index) => formant.tune(formants[index][ms], 'flat'));
    constriction.tune(frictionHz[ms], 'peak');
    for (let i = ms * SAMPLES_PER_MS; i < (ms + 1) * SAMPLES_PER_MS; i++) {
      const white = 2 * random.next() - 1;
      const air = (white - (1 - breathBass) * lastWhite) * (breath[ms] + breathiness * voice[ms] + 1e-6);
      lastWhite = white;
      const open = tract[2].filter(tract[1].filter(tract[0].filter(source[i] + air)));
      muffled += 0.1 * (open - muffled);
      samples[i] =
        open + closure[ms] * (muffled - open) + constriction.filter(4 * (friction[ms] + 1e-6) * white);
    }
  }
  return { samples, hz };
}

/** A second of one vowel or sung note, with more or less vibrato. */
export function heldNote(random: Random): Babble {
  const [meanHz, vibrato, tilt] = [
    70 * 8 ** random.next(),
    between(random, 0, 0.03),
    between(random, 0.5, 2.5),
  ];
  const hz = Float32Array.from({ length: 1000 }, (_, ms) => meanHz * (1 + vibrato * Math.sin(ms / 30)));
  const gains = Array.from(
    { length: Math.floor(3000 / meanHz) },
    (_, at) => between(random, 0.3, 1) / (at + 1) ** tilt,
  );
  let phase = 0;
  const samples = new Float32Array(SAMPLE_RATE).map((_, i) => {
    phase += (2 * Math.PI * hz[Math.floor(i / SAMPLES_PER_MS)]) / SAMPLE_RATE;
    return 0.05 * gains.reduce((total, gain, at) => total + gain * Math.sin((at + 1) * phase), 0);
  });
  return { samples, hz };
}

function planGestures(random: Random, formantScale: number, totalMs: number): Gesture[] {
  const gestures: Gesture[] = [];
  const range = (low: number, high: number): number => between(random, low, high);
  const [tempo, hiss] = [range(0.75, 1.25), range(-6, 6)];
  let elapsedMs = 0;
  const add = (shortest: number, longest: number, gesture: Omit<Gesture, 'ms'>): void => {
    gestures.push({ ...gesture, ms: Math.ceil(tempo * range(shortest, longest)) });
    elapsedMs += gestures[gestures.length - 1].ms;
  };
  const mouth = (lowest: number, highest: number): number[] =>
    [range(lowest, highest), range(900, 2200), range(2400, 3000)].map((hz) => hz * formantScale);
  const rub = (low: number, high: number): Partial<Gesture> => ({
    frictionDb: hiss + range(low, high),
    frictionHz: range(1500, 6500),
  });

  const addConsonant = (db: number, vowel: number[]): void => {
    const [kind, formants] = [random.next(), mouth(200, 300)];
    if (kind < 0.3) {
      add(35, 100, { formants, voiceDb: db + range(-10, -2), closure: range(0, 0.9) }); // nasal or liquid
    } else if (kind < 0.42) {
      add(30, 80, { formants, voiceDb: db + range(-22, -4), closure: 0.7, ...rub(-35, -8) }); // voiced fricative
    } else if (kind < 0.62) {
      add(60, 140, { formants, breathDb: range(-45, -25), ...rub(-28, -4) }); // voiceless fricative
    } else if (kind < 0.66) {
      add(40, 90, { formants: vowel, breathDb: range(-22, -6) }); // h
    } else {
      const isVoiced = kind < 0.78;
      if (isVoiced) add(15, 60, { formants, voiceDb: db + range(-26, -6), closure: 1 });
      if (!isVoiced || random.next() < 0.6) add(20, 80, { formants, closure: 1 });
      add(3, 12, { formants: mouth(250, 500), breathDb: range(-20, 0), ...rub(-22, -4) });
      if (!isVoiced) add(10, 60, { formants: vowel, breathDb: range(-26, -10), ...rub(-35, -14) });
    }
  };
  while (elapsedMs < totalMs) {
    add(100, 500, { formants: mouth(400, 700) });
    if (random.next() < 0.4) add(150, 350, { formants: mouth(400, 800), breathDb: range(-45, -22) });
    for (let left = 2 + random.below(9); left > 0; left--) {
      const [vowel, db] = [mouth(270, 800), range(-8, 2) - (left === 1 ? range(0, 12) : 0)];
      if (random.next() < 0.85) addConsonant(db, vowel);
      add(40, 190, { formants: vowel, voiceDb: db });
      if (random.next() < 0.5) addConsonant(db, vowel);
    }
  }
  add(100, 400, { formants: mouth(400, 700) });
  return gestures;
}

function intonation(random: Random, meanHz: number, ms: number): Float32Array {
  const semitones = new Float32Array(ms);
  const spread = between(random, 2, 5);
  for (let from = 0; from < ms; from += 60 + random.below(200))
    semitones.fill(Math.max(-1.5 * spread, random.normal(0, spread)), from);
  return smoothed(semitones, between(random, 20, 50)).map((st) => meanHz * 2 ** (st / 12));
}

/** One pulse after another through each stretch of voice, which swells, fades and may begin or end in creak. */
function glottis(
  random: Random,
  voice: Float32Array,
  closure: Float32Array,
  pitchHz: Float32Array,
): { source: Float32Array; hz: Float32Array } {
  const range = (low: number, high: number): number => between(random, low, high);
  const source = new Float32Array(voice.length * SAMPLES_PER_MS);
  const hz = new Float32Array(voice.length);
  const loudness = smoothed(voice, range(3, 10));
  const [openShare, jitter, shimmer, creakiness] = [
    range(0.4, 0.8),
    range(0.003, 0.025),
    range(0.02, 0.16),
    range(0, 0.3),
  ];
  const [tension, perturbation] = [range(0.15, 0.9), range(0, 0.15)];
  for (let start = voice.findIndex(Boolean); start >= 0 && start < voice.length; start++) {
    if (voice[start] === 0) continue;
    const end = voice.indexOf(0, start);
    const [swell, fade] = [
      { ms: range(5, 30), db: range(-14, 0) },
      { ms: range(15, 70), db: range(-22, -3) },
    ];
    const [creakUntil, creakFrom] = [
      start + Number(random.next() < creakiness / 2) * range(10, 50),
      end - Number(random.next() < creakiness) * range(30, 130),
    ];
    // The folds often swing for a moment without touching, before and after.
    const firstTouch = start + (Math.max(0, range(-0.7, 1.3)) * 1000) / pitchHz[start];
    const silentEnd = end + (Math.max(0, range(-1, 2)) * 1000) / pitchHz[end];
    const [onsetShift, offsetShift] = [range(-0.5, 1), range(-1, 0.5)].map((share) => share * perturbation);
    let [lastClosure, lastPeriod, softened] = [NaN, NaN, 0];
    for (let now = start; now < Math.min(silentEnd, voice.length - 40);) {
      const [swelling, fading] = [
        Math.max(0, 1 - (now - start) / swell.ms),
        Math.max(0, 1 - (end - now) / fade.ms),
      ];
      const isCreak = now < creakUntil || (now > creakFrom && now < end);
      const shift =
        1 + onsetShift * Math.exp((start - now) / 20) + offsetShift * Math.exp(Math.min(0, now - end) / 20);
      const modal =
        (1000 / pitchHz[Math.floor(now)] / shift / (1 - 0.6 * perturbation * closure[Math.floor(now)])) *
        (1 + random.normal(0, jitter * (1 + 2 * Math.min(1, swelling + fading + closure[Math.floor(now)]))));
      const period = isCreak ? Math.min(30, modal * range(1, 2.4)) : modal;
      const db =
        swell.db * swelling +
        fade.db * fading -
        (now > end ? (4 * (now - end)) / modal : 0) +
        (isCreak ? range(-8, 0) : 0);
      const gain =
        gainOf(db) * loudness[Math.floor(Math.min(now, end - 5))] * (1 + random.normal(0, shimmer));
      const openMs = modal * (isCreak ? 0.35 : Math.min(0.95, openShare + 0.25 * (swelling + fading)));
      // A weak voice closes gently, and so has little but its first harmonic.
      const sharpness = isCreak ? 0.9 : Math.max(0.05, tension * gainOf(db / 2));
      for (let i = Math.ceil(now * SAMPLES_PER_MS); i < (now + period) * SAMPLES_PER_MS; i++) {
        const open = (i / SAMPLES_PER_MS - now) / openMs;
        const share = Math.max(0, Math.min(1, (1 - open) * openMs * SAMPLES_PER_MS));
        source[i] = softened += sharpness * (gain * share * open * (2 - 3 * open) - softened);
      }
      const closing = now + openMs;
      const isRegular = !isCreak || Math.abs(Math.log((closing - lastClosure) / lastPeriod)) < 0.12;
      lastPeriod = closing - lastClosure;
      if (now < end && lastClosure > firstTouch + openMs)
        hz.fill(isRegular ? 1000 / lastPeriod : NaN, Math.round(lastClosure), Math.round(closing));
      lastClosure = closing;
      now += period;
    }
    start = end;
  }
  return { source, hz };
}

function smoothed(track: Float32Array, timeConstantMs: number): Float32Array {
  return smooth(track.slice(), timeConstantMs, 1);
}
