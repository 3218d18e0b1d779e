// How well each frame fits each kind of sound, and how much each edge looks like a boundary. A frame's levels are a
// vector: its three bands in dB, and 1 if it is voiced.
import {
  AUDIBLE_ROW,
  CUE_WIDTH,
  EDGE_AT,
  KIND_COUNT,
  LEAST_ROW,
  MOST_ROW,
  TYPICAL_ROW,
  VOICING_ROW,
} from './aligner-layout';
import { STATIC_CEPSTRA } from './cdm-layout';
import { floatAt, setFloat, setVector, vectorAt } from './floats';
import { multiplyAdd } from './lanes';

const BANDS = 3;
const MIDDLE_BAND = 1;
const VOICED = 3;
/** What a level costs for each dB that it lies outside its range. The high band depends most on the microphone. */
const COST_PER_DB = memory.data<f32>([0.05, 0.05, 0.03]);
/** Noise stays within the first of these of its floor, and a sound is clearly audible at the second. */
const NOISE_DB: f32 = 4;
const AUDIBLE_DB: f32 = 7;
/** In speech without pauses, the quietest frames are no noise: it lies at least this far below the vowels. */
const LEAST_NOISE_DEPTH_DB = memory.data<f32>([12, 12, 0]);
/** Vowels fade towards the end of a phrase. Their level may sag this far, and this fast. */
const MOST_SAG_DB: f32 = 6;
const SAG_DB_PER_FRAME: f32 = 0.2;
/** Levels are measured anew about every 20 s, as speakers turn away and noises come and go. */
const BLOCK_FRAMES = 2000;
/** A block needs so many voiced frames to have a level of its own, which is at most so far below the whole's. */
const OWN_LEVEL_FRAMES = 100;
const OWN_LEVEL_DB: f32 = 10;
/** What a boundary gains for each dB that the levels step as its sounds predict, and that the spectrum changes. */
const PER_STEP_DB: f32 = 0.22;
const MOST_STEP_DB: f32 = 17;
const PER_CHANGE_DB: f32 = 0.2;
const MOST_CHANGE_DB: f32 = 12;
/** Sounds whose typical levels are closer than this hardly say which way a step goes. */
const LIKE_SOUNDS_DB: f32 = 6;
/** From a difference between two pairs of frames' cepstra to the root mean square of the bands' changes. */
const CEPSTRA_TO_DB: f32 = 0.45;
/** Every level of a recording lies within 200 dB above this. They are counted in bins of half a dB. */
const LOWEST_DB: f32 = -120;
const BINS = 400;

const histogram = memory.data(BINS * 4, 16);
const vowelsDb = memory.data(16, 16);
const noiseDb = memory.data(16, 16);

/**
 * @param weights For each cepstrum, its weight in each band and then in the spectrum's change.
 * @param scratch Room for five floats a frame.
 */
export function measureCues(
  cepstra: usize,
  hz: usize,
  count: i32,
  weights: usize,
  sounds: usize,
  scratch: usize,
  cues: usize,
): void {
  const levels = scratch;
  for (let t = 0; t < count; t++) {
    let total = f32x4.splat(0);
    for (let order = 0; order < STATIC_CEPSTRA; order++)
      total = multiplyAdd(
        total,
        vectorAt(weights, 4 * order),
        f32x4.splat(floatAt(cepstra, t * STATIC_CEPSTRA + order)),
      );
    setVector(levels, 4 * t, f32x4.replace_lane(total, 3, <f32>(floatAt(hz, t) > 0)));
  }
  for (let t = 2; t + 1 < count; t++)
    setVector(cues, t * CUE_WIDTH + EDGE_AT, edgeAt(cepstra, weights, levels, t));

  const whole = vowelLevels(levels, count);
  const lowest = f32x4.sub(whole, f32x4.splat(OWN_LEVEL_DB));
  const length = <i32>ceil(<f64>count / ceil(<f64>count / BLOCK_FRAMES));
  for (let first = 0; first < count; first += length) {
    const block = levels + first * 16;
    const own = min(length, count - first);
    const hasOwn = length < count && voicedCount(block, own) >= OWN_LEVEL_FRAMES;
    v128.store(vowelsDb, hasOwn ? f32x4.pmax(vowelLevels(block, own), lowest) : whole);
    fitSounds(block, own, sounds, scratch + count * 16, cues + first * CUE_WIDTH * 4);
  }
}

function edgeAt(cepstra: usize, weights: usize, levels: usize, t: i32): v128 {
  const near = f32x4.sub(vectorAt(levels, 4 * t), vectorAt(levels, 4 * t - 4));
  const far = f32x4.sub(vectorAt(levels, 4 * t + 4), vectorAt(levels, 4 * t - 8));
  let squares: f32 = 0;
  for (let order = 0, at = t * STATIC_CEPSTRA; order < STATIC_CEPSTRA; order++, at++) {
    const after = floatAt(cepstra, at) + floatAt(cepstra, at + STATIC_CEPSTRA);
    const before = floatAt(cepstra, at - STATIC_CEPSTRA) + floatAt(cepstra, at - 2 * STATIC_CEPSTRA);
    const change = (after - before) * floatAt(weights, 4 * order + BANDS);
    squares += change * change;
  }
  const steps = multiplyAdd(f32x4.mul(near, f32x4.splat(0.4)), far, f32x4.splat(0.8));
  return f32x4.replace_lane(steps, 3, PER_CHANGE_DB * min(MOST_CHANGE_DB, CEPSTRA_TO_DB * sqrt(squares)));
}

/** How much the edge before a frame looks like a boundary between two kinds of sound. */
export function edgeScore(sounds: usize, left: i32, right: i32, frameCues: usize): f32 {
  let along: f32 = 0;
  let squares: f32 = 0;
  for (let band = 0; band < BANDS; band++) {
    const row = (TYPICAL_ROW + band) * KIND_COUNT;
    const expected = floatAt(sounds, row + right) - floatAt(sounds, row + left);
    along += expected * floatAt(frameCues, EDGE_AT + band);
    squares += expected * expected;
  }
  const step = along / (sqrt(squares) + LIKE_SOUNDS_DB);
  return PER_STEP_DB * min(MOST_STEP_DB, max(-MOST_STEP_DB, step)) + floatAt(frameCues, EDGE_AT + BANDS);
}

function voicedCount(levels: usize, count: i32): i32 {
  let voiced = 0;
  for (let t = 0; t < count; t++) voiced += <i32>floatAt(levels, 4 * t + VOICED);
  return voiced;
}

/** Each band's level in the vowels, which are the voiced frames with the strongest formants. Whisper has none that are voiced. */
function vowelLevels(levels: usize, count: i32): v128 {
  const voicing = <f32>(voicedCount(levels, count) >= 5);
  const least = quantile(levels, count, MIDDLE_BAND, 0.6, voicing);
  return f32x4(
    quantile(levels, count, 0, 0.5, voicing, least),
    quantile(levels, count, 1, 0.5, voicing, least),
    quantile(levels, count, 2, 0.5, voicing, least),
    0,
  );
}

/** Of a band's levels, rounded down to a bin, among the frames with at least so much voicing and so loud a middle band. */
function quantile(
  levels: usize,
  count: i32,
  band: i32,
  share: f64,
  voicing: f32 = 0,
  middleDb: f32 = -Infinity,
): f32 {
  memory.fill(histogram, 0, BINS * 4);
  let total = 0;
  for (let at = 0; at < 4 * count; at += 4) {
    if (floatAt(levels, at + VOICED) < voicing || floatAt(levels, at + MIDDLE_BAND) < middleDb) continue;
    const bin = histogram + 4 * min(BINS - 1, max(0, <i32>((floatAt(levels, at + band) - LOWEST_DB) * 2)));
    store<i32>(bin, load<i32>(bin) + 1);
    total++;
  }
  let bin = 0;
  for (let below = load<i32>(histogram); below < share * total;) below += load<i32>(histogram + 4 * ++bin);
  return LOWEST_DB + <f32>bin / 2;
}

function fitSounds(levels: usize, count: i32, sounds: usize, sags: usize, cues: usize): void {
  // The second quantile is the middle of the noise where there are pauses; the first bounds it where there are few.
  for (let band = 0; band < BANDS; band++)
    setFloat(
      noiseDb,
      band,
      min(quantile(levels, count, band, 0.05) + NOISE_DB, quantile(levels, count, band, 0.22)),
    );
  measureSags(levels, count, sags);
  const zero = f32x4.splat(0);
  for (let t = 0; t < count; t++, cues += CUE_WIDTH * 4) {
    let heightDb: f32 = -Infinity;
    for (let band = 0; band < BANDS; band++) {
      const reference = floatAt(vowelsDb, band) + floatAt(sags, t);
      const db = floatAt(levels, 4 * t + band) - reference;
      const floor = min(floatAt(noiseDb, band) - reference, -floatAt(LEAST_NOISE_DEPTH_DB, band));
      heightDb = max(heightDb, db - floor);
      for (let kind = 0; kind < KIND_COUNT; kind += 4) {
        const below = f32x4.sub(vectorAt(sounds, (LEAST_ROW + band) * KIND_COUNT + kind), f32x4.splat(db));
        // No sound can be quieter than the noise that it lies in.
        const most = f32x4.pmax(
          vectorAt(sounds, (MOST_ROW + band) * KIND_COUNT + kind),
          f32x4.splat(floor + NOISE_DB),
        );
        const outside = f32x4.pmax(f32x4.pmax(below, f32x4.sub(f32x4.splat(db), most)), zero);
        setVector(
          cues,
          kind,
          multiplyAdd(vectorAt(cues, kind), outside, f32x4.splat(-floatAt(COST_PER_DB, band))),
        );
      }
    }
    const unheard = f32x4.splat(floatAt(COST_PER_DB, 0) * max<f32>(0, AUDIBLE_DB - heightDb));
    const voicing = (VOICING_ROW + <i32>floatAt(levels, 4 * t + VOICED)) * KIND_COUNT;
    for (let kind = 0; kind < KIND_COUNT; kind += 4) {
      const cost = multiplyAdd(
        vectorAt(sounds, voicing + kind),
        unheard,
        vectorAt(sounds, AUDIBLE_ROW * KIND_COUNT + kind),
      );
      setVector(cues, kind, f32x4.sub(vectorAt(cues, kind), cost));
    }
  }
}

/** How far the loudest vowel near each frame lies below the usual one: 0 or less. */
function measureSags(levels: usize, count: i32, sags: usize): void {
  const usual = floatAt(vowelsDb, 0) + floatAt(vowelsDb, MIDDLE_BAND);
  let sag = -MOST_SAG_DB;
  for (let t = 0; t < count; t++) {
    sag = max(-MOST_SAG_DB, sag - SAG_DB_PER_FRAME);
    const own = (floatAt(levels, 4 * t) + floatAt(levels, 4 * t + MIDDLE_BAND) - usual) / 2;
    if (floatAt(levels, 4 * t + VOICED) > 0) sag = min<f32>(0, max(own, sag));
    setFloat(sags, t, sag);
  }
  for (let t = count - 2; t >= 0; t--)
    setFloat(sags, t, max(floatAt(sags, t), floatAt(sags, t + 1) - SAG_DB_PER_FRAME));
}
