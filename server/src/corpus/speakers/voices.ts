// How well each guess of the speakers fits the voices of a sample of files.
import { getOrAdd, groupBy } from '../../base/collections';
import { mean, sum } from '../../base/numbers';
import { Random } from '../../base/random';
import type { FileVoice, SpeakerEvidence } from './evidence';
import type { Guess } from './guesses';

/** With this many pairs of files, a deviation has a standard error of 11%. */
const VOICE_PAIRS = { most: 40, least: 4 };
const LEAST_FILES_A_NAME = 5;

export interface VoiceFit {
  /** The standard deviation of F0 among the files that the guess gives one speaker. */
  readonly deviationSt: number;
  /** The share of the files' variance in F0 and timbre that lies between its speakers. Undefined for too few recordings. */
  readonly explainedShare?: number;
}

/** By the guesses' patterns. */
export async function fitVoices(
  evidence: SpeakerEvidence,
  paths: readonly string[],
  guesses: readonly Guess[],
): Promise<Map<string | undefined, VoiceFit>> {
  const voices = new Map<string, Promise<FileVoice | undefined>>();
  const voiceOf = (path: string): Promise<FileVoice | undefined> =>
    getOrAdd(voices, path, () => evidence.voiceOf(path));
  const fits = new Map<string | undefined, VoiceFit>();
  for (const guess of guesses) {
    const pairs = pairsOf(paths, guess, VOICE_PAIRS.most);
    const heard = await Promise.all(pairs.map((pair) => Promise.all(pair.map(voiceOf))));
    const squares = heard.flatMap(([a, b]) => (a && b ? (a.registerSt - b.registerSt) ** 2 : []));
    if (squares.length < VOICE_PAIRS.least) continue;
    const byName = groupBy(pairs.keys(), (at) => guess.names[paths.indexOf(pairs[at][0])]);
    const groups = [...byName.values()].map((own) =>
      [...new Set(own.flatMap((at) => heard[at]))].flatMap((voice) =>
        voice?.timbre ? [[voice.registerSt, ...voice.timbre]] : [],
      ),
    );
    fits.set(guess.pattern, {
      deviationSt: Math.sqrt(mean(squares) / 2),
      explainedShare: shareBetween(groups),
    });
  }
  return fits;
}

/** Kelley's epsilon squared, averaged over the measures. */
function shareBetween(groups: readonly number[][][]): number | undefined {
  const all = groups.flat();
  if (groups.length < 2 || groups.some(({ length }) => length === 0)) return undefined;
  if (all.length < LEAST_FILES_A_NAME * groups.length) return undefined;
  const shares = all[0].map((_, measure) => {
    const squaresIn = (voices: number[][]): number => {
      const centre = mean(voices.map((voice) => voice[measure]));
      return sum(voices.map((voice) => (voice[measure] - centre) ** 2));
    };
    return (
      1 - sum(groups.map(squaresIn)) / (all.length - groups.length) / (squaresIn(all) / (all.length - 1))
    );
  });
  return mean(shares);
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
