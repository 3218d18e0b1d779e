import { commandLink, escapeMarkdown } from '../../base/markdown';
import { firstWhere } from '../../base/numbers';
import { hzToSt, formatProbability } from '../../base/units';
import { sparkline } from '../../charts/sparkline';
import { stemOf } from '../../corpus/file-kinds';
import type { PitchPoint } from '../../judges/judge';
import { judgeInfo } from '../../judges/registry';
import type { ItemRef } from '../../prosody/speech';
import type { ModelState } from '../../protocol/overview';
import { frameAt, frameTime, type PitchTrack } from '../../signal/acoustics';
import type { GridData } from '../../textgrid/grid';
import type { Expectation, Flag } from './flags';
import type { Opinion } from './opinion';
import { ROUNDING_SEC } from '../../base/tolerances';

/** The observed F0 over the model's patterns for the given and the suggested label. */
export function drawFlag({ patterns, finding }: Flag, pitch: PitchTrack | undefined): string | undefined {
  if (!patterns || !pitch || patterns.given.length === 0 || patterns.suggested.length === 0) return undefined;
  const times = [...patterns.given, ...patterns.suggested].map(({ time }) => time);
  const [first, last] = [Math.min(...times), Math.max(...times)].map((time) =>
    frameAt(time, pitch.hz.length),
  );
  const frames = Array.from({ length: last - first }, (_, index) => first + index);
  const traced = (points: readonly PitchPoint[]): number[] =>
    frames.map((frame) => semitonesAt(points, frameTime(frame)));
  const picture = sparkline(
    [
      { values: traced(patterns.given), colour: 'orange', isDashed: true },
      { values: traced(patterns.suggested), colour: 'green', isDashed: true },
      { values: frames.map((frame) => hzToSt(pitch.hz[frame])) },
    ],
    { width: 240, height: 64 },
  );
  const [given, suggested] = [finding.given, finding.suggested].map(escapeMarkdown);
  return `![F0 and the model's patterns](${picture})\n\nBlue: observed F0. Orange: the model's pattern for the given “${given}”. Green: for the suggested “${suggested}”.`;
}

/** Links that play clear cases of the given and the suggested label. */
export function offerExamples(
  { examples, finding }: Flag,
  uriOf: (path: string) => string,
): string | undefined {
  return (
    (['given', 'suggested'] as const)
      .flatMap((side) => {
        const links = (examples?.[side] ?? []).map(({ path, start, end }) =>
          commandLink(`▶ ${path === finding.file ? `${start.toFixed(1)} s` : stemOf(path)}`, 'intona.play', {
            uri: uriOf(path),
            start,
            end,
          }),
        );
        return links.length > 0 ? [[`Typical “${escapeMarkdown(finding[side])}”`, ...links].join(' · ')] : [];
      })
      .join(' · ') || undefined
  );
}

/** What the models expect on a label: its own predictions, or those of the one syllable or word that it covers. */
export function describeExpectations(opinion: Opinion, grid: GridData, place: ItemRef): string | undefined {
  const tier = grid.tiers[place.tier];
  const [start, end] = [tier.starts[place.item], tier.ends[place.item]];
  const own = opinion.expectationsWhere(
    (expected) => expected.tier === place.tier && expected.item === place.item,
  );
  const within = opinion.expectationsWhere(
    (expected) => expected.end > start + ROUNDING_SEC && expected.end <= end + ROUNDING_SEC,
  );
  const isSingle = (expected: Expectation, among: Expectation[]): boolean =>
    among.filter(({ judge, subject }) => judge === expected.judge && subject === expected.subject).length ===
    1;
  const atPoint = own.filter((expected) => Math.abs(expected.end - end) <= ROUNDING_SEC);
  const candidates = tier.kind === 'point' ? atPoint : [...new Set([...own, ...within])];
  const shown = candidates.length > 8 ? [] : candidates.filter((expected) => isSingle(expected, candidates));
  if (shown.length === 0) return undefined;
  const names = shown.map(
    (expected) =>
      (expected.subject && expected.tier !== place.tier ? `${expected.subject} ` : '') +
      nameExpectation(expected),
  );
  return `Predicted: ${names.map(escapeMarkdown).join(', ')}`;
}

export function nameExpectation({ judge, label, probability }: Expectation): string {
  const name = judgeInfo(judge).describe?.(label) ?? label;
  return `${name} (${formatProbability(probability)})`;
}

/** The models that have nothing to say yet on a tier, and why. */
export function describePending(all: readonly ModelState[], tierName: string): string | undefined {
  const models = all.filter(({ subject }) => subject === undefined || subject === tierName);
  const lines = models.flatMap(({ rule, subject, status, detail }) => {
    if (status === 'training') return `${rule}: the model is still training`;
    return status === 'failed' || (subject && status === 'waiting') ? `${rule}: ${detail}` : [];
  });
  // What each of these lacks would fill the hover of every label in a small corpus.
  const waiting = new Set(
    models.filter(({ subject, status }) => !subject && status === 'waiting').map(({ rule }) => rule),
  );
  if (waiting.size > 0) lines.push(`${[...waiting].join(', ')}: not enough evidence (see the Corpus view)`);
  return lines.map((line) => `_${escapeMarkdown(line)}_`).join('  \n') || undefined;
}

function semitonesAt(points: readonly PitchPoint[], time: number): number {
  const next = firstWhere(points.length, (index) => points[index].time >= time);
  if (next === 0 || next === points.length) return NaN;
  const [left, right] = [points[next - 1], points[next]];
  return hzToSt(left.hz + ((right.hz - left.hz) * (time - left.time)) / (right.time - left.time));
}
