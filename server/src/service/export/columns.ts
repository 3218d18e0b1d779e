import type { Cell } from '../../base/csv';
import { hzToSt, stToHz } from '../../base/units';
import type { Assessment } from '../../judges/judge';
import { judgeInfo } from '../../judges/registry';
import type { TrainedJudge } from '../models/flags';
import { type Measures, rangeSt, type Sampling } from '../search/measures';
import type { CsvWriter } from './csv-writer';

/** Some columns, and how one subject fills them. Without one they are empty. */
interface ColumnGroup<Subject> {
  readonly names: readonly string[];
  write(out: CsvWriter, subject: Subject | undefined): void;
}

type Columns<Subject> = Record<string, (subject: Subject) => Cell>;

export function rounded(value: number, decimals: number): number {
  const scale = 10 ** decimals;
  return Math.round(value * scale) / scale;
}

/** Differences of times, without their floating-point noise. */
export const seconds = (sec: number): number => Math.round(sec * 1e6) / 1e6;
export const hertz = (hz: number): number => rounded(hz, 2);
const semitones = (st: number): number => rounded(st, 3);

const F0: Columns<Measures> = {
  melody: ({ code }) => code,
  voiced: ({ voiced }) => rounded(voiced, 3),
  f0_mean_hz: ({ meanHz }) => hertz(meanHz),
  f0_median_hz: ({ medianHz }) => hertz(medianHz),
  f0_min_hz: ({ minHz }) => hertz(minHz),
  f0_max_hz: ({ maxHz }) => hertz(maxHz),
  f0_max_time: ({ maxTime }) => seconds(maxTime),
  f0_mean_st: ({ meanSt }) => semitones(meanSt),
  f0_median_st: ({ medianHz }) => semitones(hzToSt(medianHz)),
  f0_min_st: ({ minHz }) => semitones(hzToSt(minHz)),
  f0_max_st: ({ maxHz }) => semitones(hzToSt(maxHz)),
  f0_range_st: (measures) => semitones(rangeSt(measures)),
  f0_sd_st: ({ deviationSt }) => semitones(deviationSt),
  f0_slope_st_per_s: ({ slopeStPerSec }) => semitones(slopeStPerSec),
};

export type Score = Pick<Assessment, 'start' | 'given' | 'predicted' | 'suspicion'>;
/** By `scoreName`. */
export type Scores = Partial<Record<string, Score>>;

const SCORE: Columns<Score> = {
  given: ({ given }) => given,
  expected: ({ predicted }) => predicted?.label,
  probability: ({ predicted }) => predicted && rounded(predicted.probability, 4),
  suspicion: ({ suspicion }) => rounded(suspicion, 4),
};

/** An alignment's label is a time. */
const ALIGNMENT_SCORE: Columns<Score> = { time: ({ start }) => start, suspicion: SCORE.suspicion };

/** None without `sampling`. */
export function f0Columns(sampling: Sampling | undefined): ColumnGroup<Measures> {
  if (!sampling) return groupOf({});
  const { points, withProsody } = sampling;
  const columns = { ...F0 };
  for (let point = 0; point < points; point++)
    columns[`f0_hz_${point + 1}`] = ({ curveSt }) => hertz(stToHz(curveSt[point]));
  for (let point = 0; point < points; point++)
    columns[`f0_st_${point + 1}`] = ({ curveSt }) => semitones(curveSt[point]);
  return groupOf(withProsody ? { ...columns, ...prosodyColumns(points) } : columns);
}

function prosodyColumns(points: number): Columns<Measures> {
  const aboveSpeaker = (st: number, { prosody }: Measures): number => st - Number(prosody?.speakerMeanSt);
  const zScore = (st: number, measures: Measures): number =>
    rounded(aboveSpeaker(st, measures) / Number(measures.prosody?.speakerDeviationSt), 3);
  const columns: Columns<Measures> = {
    speaker_mean_st: ({ prosody }) => prosody && semitones(prosody.speakerMeanSt),
    speaker_sd_st: ({ prosody }) => prosody && semitones(prosody.speakerDeviationSt),
    f0_mean_above_speaker_st: (measures) => semitones(aboveSpeaker(measures.meanSt, measures)),
    f0_mean_z: (measures) => zScore(measures.meanSt, measures),
    f0_min_z: (measures) => zScore(hzToSt(measures.minHz), measures),
    f0_max_z: (measures) => zScore(hzToSt(measures.maxHz), measures),
    f0_min_time: ({ minTime }) => seconds(minTime),
    intensity_mean_db: ({ prosody }) => prosody && rounded(prosody.meanDb, 2),
    intensity_max_db: ({ prosody }) => prosody && rounded(prosody.maxDb, 2),
  };
  for (const [turn, time] of [
    ['peak', 'maxTime'],
    ['valley', 'minTime'],
  ] as const) {
    for (const unit of ['syllable', 'vowel'] as const) {
      const against =
        (cellOf: (delaySec: number, lengthSec: number) => number) =>
        (measures: Measures): Cell => {
          const anchor = measures.prosody?.[turn][unit];
          return anchor && cellOf(measures[time] - anchor.start, anchor.end - anchor.start);
        };
      columns[`${turn}_${unit}_delay`] = against(seconds);
      columns[`${turn}_${unit}_share`] = against((delaySec, lengthSec) => rounded(delaySec / lengthSec, 3));
    }
  }
  for (let point = 0; point < points; point++)
    columns[`f0_z_${point + 1}`] = (measures) => zScore(measures.curveSt[point], measures);
  return columns;
}

/** What a model's columns start with: `break`, or `label_phono` for a tier. */
export function scoreName({ judge, subject }: TrainedJudge): string {
  return subject ? `${judge}_${subject}` : judge;
}

export function scoreColumns(models: readonly TrainedJudge[]): ColumnGroup<Scores> {
  const columns: Columns<Scores> = {};
  for (const model of models.toSorted((a, b) => (scoreName(a) < scoreName(b) ? -1 : 1))) {
    const prefix = scoreName(model);
    for (const [name, cellOf] of Object.entries(judgeInfo(model.judge).predicts ? SCORE : ALIGNMENT_SCORE))
      columns[`${prefix}_${name}`] = ({ [prefix]: score }) => score && cellOf(score);
  }
  return groupOf(columns);
}

function groupOf<Subject>(columns: Columns<Subject>): ColumnGroup<Subject> {
  const cells = Object.values(columns);
  return {
    names: Object.keys(columns),
    write(out, subject) {
      if (!subject) return out.blanks(cells.length);
      for (const cellOf of cells) out.cell(cellOf(subject));
    },
  };
}
