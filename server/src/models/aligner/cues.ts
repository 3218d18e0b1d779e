// What each frame of a recording can physically be. Nothing here is learned, so no habit of a corpus's labels hides it.
import { clamp } from '../../base/numbers';
import { bandWeights, CEPSTRA_PER_FRAME, lifterOf } from '../../signal/acoustics';
import type { FrameRange } from '../cdm/chain';
import { SILENCE, SOUND_KINDS, VOWEL } from './sounds';

/** The mel bands of SoundKind's three. */
const BANDS = [bandWeights(0, 3), bandWeights(3, 15), bandWeights(17, 23)];
/** What a level costs for each dB that it lies outside its range. The high band depends most on the microphone. */
const COST_PER_DB = [0.05, 0.05, 0.03];
/** Noise stays within the first of these of its floor, and a sound is clearly audible at the second. */
const [NOISE_DB, AUDIBLE_DB] = [4, 7];
/** In speech without pauses, the quietest frames are no noise: it lies at least this far below the vowels. */
const LEAST_NOISE_DEPTH_DB = [12, 12, 0];
/** Vowels fade towards the end of a phrase. Their level may sag this far, and this fast. */
const SAG = { mostDb: 6, dbPerFrame: 0.2 };
/** Levels are measured anew about every 20 s, as speakers turn away and noises come and go. */
const BLOCK_FRAMES = 2000;
/** A block needs so many voiced frames to have a level of its own, which is at most so far below the whole's. */
const OWN_LEVEL = { frames: 100, db: 10 };
/** What a boundary gains for each dB that the levels step as its sounds predict, and that the spectrum changes. */
const EDGE = { perStepDb: 0.22, mostStepDb: 17, perChangeDb: 0.2, mostChangeDb: 12 };
/** Sounds whose typical levels are closer than this hardly say which way a step goes. */
const LIKE_SOUNDS_DB = 6;
/** The cepstra that describe formants, and not single harmonics. */
const UNLIFTERS = Array.from({ length: 9 }, (_, order) => 1 / lifterOf(order));
/** From a difference between two pairs of frames' cepstra to the root mean square of the bands' changes. */
const CEPSTRA_TO_DB = 0.45;

/** Every level of a recording lies within 200 dB above this. */
const LOWEST_DB = -120;
const HISTOGRAM = new Int32Array(400);

const KIND_COUNT = SOUND_KINDS.length;
const [LEAST, MOST] = [0, 2].map((bound) =>
  BANDS.map((_weights, band) => Float32Array.from(SOUND_KINDS, ({ bands }) => bands[band][bound])),
);
/** For each pair of sounds, the direction in which the three bands step between them. */
const STEPS = Float32Array.from(
  SOUND_KINDS.flatMap((left) =>
    SOUND_KINDS.flatMap((right) => {
      const steps = left.bands.map(([, typical], band) => right.bands[band][1] - typical);
      return steps.map((step) => step / (Math.hypot(...steps) + LIKE_SOUNDS_DB));
    }),
  ),
);

/** The physical evidence in a range of frames. Its methods count frames from the start of the recording. */
export class Cues {
  private readonly isVoiced: Uint8Array;
  private readonly fits: Float32Array;
  /** For the edge before each frame: the step of each band, and then the score of the spectrum's change. */
  private readonly edges: Float32Array;

  constructor(
    cepstra: Float32Array,
    hz: Float32Array,
    readonly range: FrameRange,
  ) {
    const count = range.to - range.from;
    const own = cepstra.subarray(range.from * CEPSTRA_PER_FRAME, range.to * CEPSTRA_PER_FRAME);
    const levels = BANDS.map((weights) => project(own, weights));
    this.isVoiced = new Uint8Array(count);
    for (let at = 0; at < count; at++) this.isVoiced[at] = Number(hz[range.from + at] > 0);
    this.edges = edgesOf(own, levels);
    this.fits = new Float32Array(count * KIND_COUNT);

    const whole = vowelLevels(levels, this.isVoiced);
    const length = Math.ceil(count / Math.ceil(count / BLOCK_FRAMES));
    for (let first = 0; first < count; first += length) {
      const block = levels.map((level) => level.subarray(first, first + length));
      const isVoiced = this.isVoiced.subarray(first, first + length);
      const hasOwn = length < count && isVoiced.filter(Boolean).length >= OWN_LEVEL.frames;
      const vowelsDb = hasOwn
        ? vowelLevels(block, isVoiced).map((db, band) => Math.max(db, whole[band] - OWN_LEVEL.db))
        : whole;
      fitSounds(block, isVoiced, vowelsDb, this.fits.subarray(first * KIND_COUNT));
    }
  }

  /** 0 where a frame may well be of a kind of sound, and about -3 for a vowel in silence or the reverse. */
  fit(sound: number, frame: number): number {
    return this.fits[(frame - this.range.from) * KIND_COUNT + sound];
  }

  /** How much the edge before a frame looks like a boundary between two kinds of sound. */
  edge(left: number, right: number, frame: number): number {
    const { edges } = this;
    const at = 4 * (frame - this.range.from);
    const pair = 3 * (left * KIND_COUNT + right);
    const step = STEPS[pair] * edges[at] + STEPS[pair + 1] * edges[at + 1] + STEPS[pair + 2] * edges[at + 2];
    return EDGE.perStepDb * clamp(step, -EDGE.mostStepDb, EDGE.mostStepDb) + edges[at + 3];
  }

  /** Many frames are neither silent nor spoken. */
  isSilent(frame: number): boolean {
    return this.fit(SILENCE, frame) > -0.15;
  }

  /** Voiced, and nearly as loud as a vowel: no breath or echo, and nobody in the background. */
  isSpoken(frame: number): boolean {
    return this.fit(VOWEL, frame) > -0.5 && this.fit(SILENCE, frame) < -1.2;
  }
}

function project(cepstra: Float32Array, weights: Float32Array): Float32Array {
  const values = new Float32Array(cepstra.length / CEPSTRA_PER_FRAME);
  for (let frame = 0, at = 0; frame < values.length; frame++) {
    let total = 0;
    for (let order = 0; order < CEPSTRA_PER_FRAME; order++) total += weights[order] * cepstra[at++];
    values[frame] = total;
  }
  return values;
}

/** Each band's level in the vowels, which are the voiced frames with the strongest formants. */
function vowelLevels(levels: readonly Float32Array[], isVoiced: Uint8Array): number[] {
  const voiced: number[] = [];
  for (let at = 0; at < isVoiced.length; at++) if (isVoiced[at]) voiced.push(at);
  // Whisper has none.
  const among = voiced.length >= 5 ? voiced : [...isVoiced.keys()];
  const [least] = quantilesOf(
    among.map((at) => levels[1][at]),
    [0.6],
  );
  const vowels = among.filter((at) => levels[1][at] >= least);
  return levels.map(
    (level) =>
      quantilesOf(
        vowels.map((at) => level[at]),
        [0.5],
      )[0],
  );
}

/** The second quantile is the middle of the noise where there are pauses; the first bounds it where there are few. */
function noiseLevel(level: Float32Array): number {
  const [lowest, low] = quantilesOf(level, [0.05, 0.22]);
  return Math.min(lowest + NOISE_DB, low);
}

/** Of levels, rounded down to half a dB. Counting takes a tenth of the time of sorting. */
function quantilesOf(levelsDb: ArrayLike<number>, shares: readonly number[]): number[] {
  HISTOGRAM.fill(0);
  for (let at = 0; at < levelsDb.length; at++)
    HISTOGRAM[clamp((2 * (levelsDb[at] - LOWEST_DB)) | 0, 0, HISTOGRAM.length - 1)]++;
  let [bin, below] = [0, HISTOGRAM[0]];
  return shares.map((share) => {
    while (below < share * levelsDb.length) below += HISTOGRAM[++bin];
    return LOWEST_DB + bin / 2;
  });
}

function fitSounds(
  levels: readonly Float32Array[],
  isVoiced: Uint8Array,
  vowelsDb: readonly number[],
  fits: Float32Array,
): void {
  const sags = sagsOf(levels, isVoiced, vowelsDb);
  const heights = new Float32Array(sags.length).fill(-Infinity);
  levels.forEach((level, band) => {
    const [noiseDb, cost] = [noiseLevel(level), COST_PER_DB[band]];
    const [least, most] = [LEAST[band], MOST[band]];
    for (let at = 0; at < level.length; at++) {
      const db = level[at] - vowelsDb[band] - sags[at];
      const floor = Math.min(noiseDb - vowelsDb[band] - sags[at], -LEAST_NOISE_DEPTH_DB[band]);
      heights[at] = Math.max(heights[at], db - floor);
      // No sound can be quieter than the noise that it lies in.
      const isAboveNoise = db > floor + NOISE_DB;
      for (let kind = 0; kind < KIND_COUNT; kind++) {
        if (db < least[kind]) fits[at * KIND_COUNT + kind] -= cost * (least[kind] - db);
        else if (isAboveNoise && db > most[kind])
          fits[at * KIND_COUNT + kind] -= cost * (db - Math.max(most[kind], floor + NOISE_DB));
      }
    }
  });
  SOUND_KINDS.forEach(({ voicing, isAudible }, kind) => {
    for (let at = 0; at < heights.length; at++) {
      const unheardDb = isAudible ? Math.max(0, AUDIBLE_DB - heights[at]) : 0;
      fits[at * KIND_COUNT + kind] -= voicing[isVoiced[at]] + COST_PER_DB[0] * unheardDb;
    }
  });
}

/** How far the loudest vowel near each frame lies below the usual one: 0 or less. */
function sagsOf(
  [low, middle]: readonly Float32Array[],
  isVoiced: Uint8Array,
  vowelsDb: readonly number[],
): Float32Array {
  const sags = new Float32Array(low.length);
  for (let at = 0, sag = -SAG.mostDb; at < sags.length; at++) {
    const own = isVoiced[at] ? (low[at] - vowelsDb[0] + middle[at] - vowelsDb[1]) / 2 : -Infinity;
    sags[at] = sag = clamp(Math.max(own, sag - SAG.dbPerFrame), -SAG.mostDb, 0);
  }
  for (let at = sags.length - 2; at >= 0; at--) sags[at] = Math.max(sags[at], sags[at + 1] - SAG.dbPerFrame);
  return sags;
}

function edgesOf(cepstra: Float32Array, levels: readonly Float32Array[]): Float32Array {
  const count = levels[0].length;
  const edges = new Float32Array(4 * count);
  for (let at = 2; at + 1 < count; at++) {
    for (let band = 0; band < levels.length; band++) {
      const level = levels[band];
      edges[4 * at + band] = 0.4 * (level[at] - level[at - 1]) + 0.8 * (level[at + 1] - level[at - 2]);
    }
    let squares = 0;
    for (let order = 0, here = at * CEPSTRA_PER_FRAME; order < UNLIFTERS.length; order++, here++) {
      const after = cepstra[here] + cepstra[here + CEPSTRA_PER_FRAME];
      const before = cepstra[here - CEPSTRA_PER_FRAME] + cepstra[here - 2 * CEPSTRA_PER_FRAME];
      squares += ((after - before) * UNLIFTERS[order]) ** 2;
    }
    edges[4 * at + 3] = EDGE.perChangeDb * Math.min(EDGE.mostChangeDb, CEPSTRA_TO_DB * Math.sqrt(squares));
  }
  return edges;
}
