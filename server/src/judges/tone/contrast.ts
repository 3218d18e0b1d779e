// Whether marks that were found in the labels are tones. Stress digits and accents of vowel quality look the same.
import { groupBy } from '../../base/collections';
import { clamp, deviation, mean, sum } from '../../base/numbers';
import { formatProbability } from '../../base/units';
import { namesIn } from '../features';
import { selectRows } from './contour';
import type { Observation } from './observation';

/** Of the variance of F0 height and slope, on average. Tones account for a tenth or more, and stress for a hundredth. */
const MIN_EXPLAINED = 0.04;
/** In the speaker's deviations: beyond this lie the tracker's errors. */
const MAX_REACH = 2;

/** Undefined for tones that are known or declared, or that F0 bears out. */
export function whyNoTones(observations: readonly Observation[]): string | undefined {
  if (observations.some(({ take }) => take.speech.language.tones?.isCertain)) return undefined;
  const explained = (name: string, origin?: string): number => {
    const wanted = namesIn(`syllable: ${name} ${origin ?? name}`);
    return explainedShare(
      observations.flatMap(({ take, contours }) => {
        const { syllables } = take.speech;
        const rows = contours ? selectRows(contours, wanted, [...syllables.keys()]) : [];
        return syllables.flatMap(({ tone }, index) => {
          const value = rows[2 * index] - (origin ? rows[2 * index + 1] : 0);
          return tone && Number.isFinite(value)
            ? { tone: tone.name, value: clamp(value, -MAX_REACH, MAX_REACH) }
            : [];
        });
      }),
    );
  };
  const pitch = mean([explained('height'), explained('shape8', 'shape1')]);
  const stress = mean([explained('duration'), explained('loudness') || 0]);
  if (pitch >= Math.max(MIN_EXPLAINED, stress)) return undefined;

  const marks = observations[0].take.speech.language.tones?.names.join(', ');
  const finding = Number.isNaN(pitch)
    ? 'there is no F0 to tell'
    : `they account for ${formatProbability(Math.max(0, pitch))} of the variance of F0, and ${formatProbability(Math.max(0, stress))} of that of length and loudness`;
  return `the marks (${marks}) may be no tones: ${finding}. If they are, list them under "lexicalTones" in intona.json`;
}

/** The share of the variance that lies between tones, less what chance gives (Kelley's epsilon squared). */
function explainedShare(cases: readonly { tone: string; value: number }[]): number {
  const varianceOf = (own: typeof cases): number => deviation(own.map(({ value }) => value)) ** 2;
  const groups = [...groupBy(cases, ({ tone }) => tone).values()];
  const within = sum(groups.map((own) => own.length * varianceOf(own))) / (cases.length - groups.length);
  return 1 - within / varianceOf(cases);
}
