// How well a guess of the speakers fits the voices of a sample of files.
import { groupBy } from '../../base/collections';
import { mean, sum } from '../../base/numbers';
import { Random } from '../../base/random';
import type { FileVoice, SpeakerEvidence } from './evidence';
import type { Guess } from './guesses';

/** With this many pairs of files, a deviation has a standard error of 11%. */
const VOICE_PAIRS = { most: 40, least: 4 };
const MOST_VOICES = 160;
/** A share of the variance is given only where its standard error is below this. */
const MOST_SHARE_ERROR = 0.055;

/** The voices that were heard, under each name of one guess. */
export type VoiceGroups = readonly (readonly FileVoice[])[];

/** Listens to enough files for each guess to have some with one speaker, the likeliest guess first. */
export async function hearVoices(
  evidence: SpeakerEvidence,
  paths: readonly string[],
  guesses: readonly Guess[],
): Promise<Map<string, FileVoice>> {
  const wanted = new Set(guesses.flatMap((guess) => pairsOf(paths, guess, VOICE_PAIRS.most).flat()));
  const heard = await Promise.all(
    [...wanted].slice(0, MOST_VOICES).map(async (path) => [path, await evidence.voiceOf(path)] as const),
  );
  return new Map(heard.flatMap(([path, voice]) => (voice ? [[path, voice]] : [])));
}

export function groupVoices(
  voices: ReadonlyMap<string, FileVoice>,
  paths: readonly string[],
  { names }: Guess,
): VoiceGroups {
  const heard = paths.flatMap((path, at) => {
    const voice = voices.get(path);
    return voice ? { voice, name: names[at] } : [];
  });
  return [...groupBy(heard, ({ name }) => name).values()].map((own) => own.map(({ voice }) => voice));
}

/** The standard deviation of F0 among one speaker's files. Undefined for too few of them. */
export function deviationIn(groups: VoiceGroups): number | undefined {
  if (freedomOf(groups) < VOICE_PAIRS.least) return undefined;
  return Math.sqrt(varianceIn(groups, ({ registerSt }) => registerSt));
}

/**
 * The share of the variance in F0 and timbre that goes when `whole` is split into `parts`: Kelley's epsilon squared,
 * averaged over the measures. Undefined for too few recordings.
 */
export function shareExplained(parts: VoiceGroups, whole: VoiceGroups): number | undefined {
  const [finer, coarser] = [parts, whole].map((groups) =>
    groups.map((own) => own.filter(({ timbre }) => timbre)).filter(({ length }) => length > 0),
  );
  if (finer.length === coarser.length) return undefined;
  const measuresOf = ({ registerSt, timbre = [] }: FileVoice): number[] => [registerSt, ...timbre];
  const shares = measuresOf(finer[0][0]).map((_, at) => {
    const measure = (voice: FileVoice): number => measuresOf(voice)[at];
    return 1 - varianceIn(finer, measure) / varianceIn(coarser, measure);
  });
  const error = Math.sqrt((2 * (1 / freedomOf(finer) - 1 / freedomOf(coarser))) / shares.length);
  return error < MOST_SHARE_ERROR ? mean(shares) : undefined;
}

function varianceIn(groups: VoiceGroups, measure: (voice: FileVoice) => number): number {
  const squares = groups.flatMap((own) => {
    const centre = mean(own.map(measure));
    return own.map((voice) => (measure(voice) - centre) ** 2);
  });
  return sum(squares) / freedomOf(groups);
}

function freedomOf(groups: VoiceGroups): number {
  return sum(groups.map(({ length }) => length - 1));
}

/** Random pairs of files that a guess gives the same speaker. Guesses draw in one order, and so share most files. */
export function pairsOf(paths: readonly string[], { names }: Guess, count: number): [string, string][] {
  const latest = new Map<string | undefined, string>();
  const pairs: [string, string][] = [];
  for (const at of new Random(1).shuffle([...paths.keys()])) {
    const earlier = latest.get(names[at]);
    if (earlier && pairs.push([earlier, paths[at]]) === count) break;
    latest.set(names[at], paths[at]);
  }
  return pairs;
}
