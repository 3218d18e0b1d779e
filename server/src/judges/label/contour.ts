import { clamp, mean } from '../../base/numbers';
import { hzToSt, overlapping, type TimeRange } from '../../base/units';
import type { Slope } from '../../melody/code';
import { Melody } from '../../melody/melody';
import { shapeOf } from '../../melody/shape';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC, frameAt, frameTime } from '../../signal/acoustics';
import { extentOf } from '../stretches';

/** How far beyond a take's stretch its sound is read. */
const MARGIN_SEC = 2;
/** All that is quieter than this, against the speaker's mean, is silence. */
const FLOOR_DB = -30;
const LOUD_DB = -10;
/** Without a transcript: voiceless sounds are shorter than this pause, and stray voicing than this phrase. */
const HEARD = { pauseSec: 0.3, phraseSec: 0.08, speechDb: -20, dipDb: 2, voicelessDb: -6 };

export interface Extremes {
  readonly highSt: number;
  readonly lowSt: number;
  readonly highTime: number;
  readonly lowTime: number;
  /** The widest rise and fall. */
  readonly riseSt: number;
  readonly fallSt: number;
  /** The centre of gravity of the F0 above its lowest (Barnes et al. 2012). */
  readonly highCentre: number;
}

/** A take's F0 in semitones from its speaker's mean, joined across all gaps, and its loudness against theirs. */
export class Contour {
  private readonly st: Float32Array;
  private readonly db: Float32Array;
  /** The amplitude of the frames that have a trusted F0, and else 0. */
  private readonly sonority: Float32Array;
  private readonly firstFrame: number;
  readonly meanSt: number;

  static of(take: Take): Contour | undefined {
    const { pitch, voice } = take;
    return pitch && voice && pitch.hz.length > 0
      ? new Contour(take, new Melody(take, pitch, voice))
      : undefined;
  }

  private constructor(
    { energyDb, voice, ...take }: Take,
    private readonly melody: Melody,
  ) {
    const { st, isMeasured } = melody.contour;
    const { hz, doubtful } = melody.pitch;
    const { start, end } = extentOf(take);
    const from = (this.firstFrame = frameAt(start - MARGIN_SEC, st.length - 1));
    const count = Math.max(1, frameAt(end + MARGIN_SEC, st.length) - from);
    this.meanSt = melody.meanSt;
    [this.st, this.db, this.sonority] = [0, 1, 2].map(() => new Float32Array(count));
    const meanDb = voice?.energy?.meanDb ?? NaN;
    let last = -1;
    for (let frame = 0; frame < count; frame++) {
      const db = (this.db[frame] = Math.max(FLOOR_DB, (energyDb?.[from + frame] ?? NaN) - meanDb));
      // Stylising trims the fast ends of voicing, where a final rise or fall lies. It only judges doubtful frames here.
      const isTrusted = hz[from + frame] > 0 && !doubtful[from + frame];
      if (!isTrusted && !isMeasured[from + frame]) continue;
      const own = (isTrusted ? hzToSt(hz[from + frame]) : st[from + frame]) - this.meanSt;
      this.sonority[frame] = Math.exp(((db || 0) * Math.LN10) / 20);
      const before = last < 0 ? own : this.st[last];
      for (let gap = last + 1; gap <= frame; gap++)
        this.st[gap] = before + ((own - before) * (gap - last)) / (frame - last);
      last = frame;
    }
    if (last >= 0) this.st.fill(this.st[last], last);
  }

  stAt(time: number): number {
    const position = clamp((time - frameTime(this.firstFrame)) / FRAME_STEP_SEC, 0, this.st.length - 1);
    const before = Math.floor(position);
    return this.st[before] + (this.st[Math.ceil(position)] - this.st[before]) * (position - before);
  }

  dbAt(time: number): number {
    return this.db[Math.min(this.frameAt(time), this.db.length - 1)];
  }

  slopes(range: TimeRange): Slope[] {
    return this.melody.slopes(range);
  }

  /** As the contour distance sees a range: creak is low, and silence takes no time. */
  shape(range: TimeRange): Int8Array {
    return shapeOf(this.melody, range);
  }

  /** The loudness of so many equal parts of a range's vowels or, without phones, of its loud frames. */
  vowelLoudness(range: TimeRange, parts: number): number[] {
    const vowels = this.melody.vowels && overlapping(this.melody.vowels, range);
    const levels = (vowels?.length ? vowels : [range])
      .flatMap(({ start, end }) => [
        ...this.db.subarray(
          this.frameAt(Math.max(start, range.start)),
          this.frameAt(Math.min(end, range.end)),
        ),
      ])
      .filter((db) => vowels?.length || db > LOUD_DB);
    return Array.from({ length: parts }, (_, part) =>
      mean(
        levels.slice(
          Math.floor((part * levels.length) / parts),
          Math.ceil(((part + 1) * levels.length) / parts),
        ),
      ),
    );
  }

  /** What a range's voiced frames come to, the louder ones counting more. Without any, all its frames count alike. */
  voicing(range: TimeRange): { voicedShare: number; st: number; db: number; timeAt(share: number): number } {
    const from = Math.min(this.frameAt(range.start), this.st.length - 1);
    const to = Math.max(from + 1, this.frameAt(range.end));
    let [voiced, total, st, db] = [0, 0, 0, 0];
    for (let frame = from; frame < to; frame++) if (this.sonority[frame] > 0) voiced++;
    const weightOf = (frame: number): number => (voiced > 0 ? this.sonority[frame] : 1);
    for (let frame = from; frame < to; frame++) {
      const weight = weightOf(frame);
      total += weight;
      st += weight * this.st[frame];
      db += weight * this.db[frame];
    }
    const timeAt = (share: number): number => {
      let frame = from;
      for (let rest = Math.max(1e-9, share * total - 1e-9); frame < to - 1 && (rest -= weightOf(frame)) > 0;)
        frame++;
      return frameTime(this.firstFrame + frame);
    };
    return { voicedShare: voiced / (to - from), st: st / total, db: db / total, timeAt };
  }

  extremes(start: number, end: number): Extremes {
    const from = Math.min(this.frameAt(start), this.st.length - 1);
    const to = Math.max(from + 1, this.frameAt(end));
    const { st } = this;
    let [high, low, riseSt, fallSt, total, moment] = [from, from, 0, 0, 0, 0];
    for (let frame = from; frame < to; frame++) {
      if (st[frame] > st[high]) high = frame;
      if (st[frame] < st[low]) low = frame;
      riseSt = Math.max(riseSt, st[frame] - st[low]);
      fallSt = Math.max(fallSt, st[high] - st[frame]);
    }
    for (let frame = from; frame < to; frame++) {
      total += st[frame] - st[low] + 0.01;
      moment += frame * (st[frame] - st[low] + 0.01);
    }
    const timeOf = (frame: number): number => frameTime(this.firstFrame + frame);
    return {
      highSt: st[high],
      lowSt: st[low],
      highTime: timeOf(high),
      lowTime: timeOf(low),
      riseSt,
      fallSt,
      highCentre: timeOf(moment / total),
    };
  }

  /** The stretches of voice in a range, with the voiceless sounds at their edges. */
  phrases(range: TimeRange): TimeRange[] {
    const [from, to] = [this.frameAt(range.start), this.frameAt(range.end)];
    const pause = HEARD.pauseSec / FRAME_STEP_SEC;
    const runs: [first: number, last: number][] = [];
    for (let frame = from; frame < to; frame++) {
      if (this.sonority[frame] === 0) continue;
      if (frame - (runs.at(-1)?.[1] ?? -Infinity) < pause) runs[runs.length - 1][1] = frame;
      else runs.push([frame, frame]);
    }
    const widened = (edge: number, step: number, limit: number): number => {
      let frame = edge;
      while (
        frame !== limit &&
        Math.abs(frame - edge) < pause / 2 - 1 &&
        this.db[frame + step] > HEARD.speechDb
      )
        frame += step;
      return frame;
    };
    return runs
      .filter(([first, last]) => (last - first) * FRAME_STEP_SEC >= HEARD.phraseSec)
      .map(([first, last]) => ({
        start: Math.max(range.start, this.timeOf(widened(first, -1, from))),
        end: Math.min(range.end, this.timeOf(widened(last, 1, to - 1))),
      }));
  }

  /** A phrase, cut at each dip in loudness between two peaks. */
  syllables({ start, end }: TimeRange): TimeRange[] {
    const levelAt = (frame: number): number =>
      (this.db[frame] || 0) + (this.sonority[frame] > 0 ? 0 : HEARD.voicelessDb);
    const edges = [start];
    let [peak, dip, dipFrame] = [-Infinity, Infinity, 0];
    for (let frame = this.frameAt(start) + 1; frame < this.frameAt(end) - 1; frame++) {
      const level = (levelAt(frame - 1) + levelAt(frame) + levelAt(frame + 1)) / 3;
      const isVoiced = this.sonority[frame] > 0;
      const isAfterDip = isVoiced && Math.min(peak, level) - dip >= HEARD.dipDb;
      if (isAfterDip) edges.push(this.timeOf(dipFrame));
      if (isAfterDip || (isVoiced && level > peak)) [peak, dip] = [level, Infinity];
      else if (level < dip) [dip, dipFrame] = [level, frame];
    }
    return edges.map((edge, at) => ({ start: edge, end: edges.at(at + 1) ?? end }));
  }

  /** To the millisecond, as it may be written into a grid. */
  private timeOf(frame: number): number {
    return Number(frameTime(this.firstFrame + frame).toFixed(3));
  }

  private frameAt(time: number): number {
    return Math.max(0, frameAt(time, this.firstFrame + this.st.length) - this.firstFrame);
  }
}
