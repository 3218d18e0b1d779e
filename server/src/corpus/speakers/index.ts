import { getOrAdd } from '../../base/collections';
import type { Config } from '../../base/config';
import { mean } from '../../base/numbers';
import { Random } from '../../base/random';
import type { SpeakerEvidence } from './evidence';
import { folderSpeaker, type Guess, guessSpeakers } from './guesses';
import { matchPattern, plainPath } from './pattern';

/** A guess that leads by this much is taken without listening. */
const DECISIVE_LEAD = 2.8;
/** Under each score, this many people could hardly sound like one. Two or three easily can. */
const LIKE_ONE = [
  { score: 2, names: 4 },
  { score: 3.3, names: 8 },
];
const MOST_GUESSES = 5;
/** With this many pairs of files, a deviation has a standard error of 11%. */
const VOICE_PAIRS = { most: 40, least: 4 };
const WORD_PAIRS = 8;
/** One speaker's files differ in mean F0 by about a semitone, and people of one sex by two. */
const OWN_DEVIATION_ST = 1.5;
const CLEARLY_WIDER = 1.6;

/** Who speaks in the files that do not say: by `intona.json`, else by folders and names, checked against the voices. */
export class Speakers {
  private inferred?: { paths: readonly string[]; guesses: Guess[]; names: Map<string, string | undefined> };
  /** By pattern: the standard deviation of mean F0 among the files that it gives one speaker, in semitones. */
  private deviations = new Map<string | undefined, number>();
  private hasListened = false;

  constructor(private readonly evidence: SpeakerEvidence) {}

  /** Call when files have come or gone. What the voices showed holds until the next `listen`. */
  forget(): void {
    this.inferred = undefined;
    this.hasListened = false;
  }

  of(path: string): string {
    return this.stated(path) || (this.infer().names.get(path) ?? folderSpeaker(plainPath(path)));
  }

  stated(path: string): string | undefined {
    const { speakers } = this.evidence.config(path);
    return speakers === undefined ? undefined : statedSpeaker(speakers, plainPath(path));
  }

  /** The guess in use, and then the others. */
  get guesses(): readonly Guess[] {
    return this.infer().guesses;
  }

  deviationOf({ pattern }: Guess): number | undefined {
    return this.deviations.get(pattern);
  }

  /** Where the names leave a doubt, compares the voices of a sample of files under each guess. */
  async listen(): Promise<void> {
    if (this.hasListened) return;
    const { paths, guesses } = this.infer();
    const [leader, ...rivals] = guesses.toSorted((a, b) => b.score - a.score);
    const isInDoubt =
      mayBeOneSpeaker(leader) ||
      rivals.some(({ pattern, score }) => pattern && leader.score - score < DECISIVE_LEAD);
    const registers = new Map<string, Promise<number | undefined>>();
    const deviations = new Map<string | undefined, number>();
    for (const guess of isInDoubt && paths.some((path) => !this.evidence.config(path).speakers)
      ? guesses
      : []) {
      const differences = await Promise.all(
        pairsOf(paths, guess, VOICE_PAIRS.most).map(async (pair) => {
          const [a = NaN, b = NaN] = await Promise.all(
            pair.map((path) => getOrAdd(registers, path, () => this.evidence.registerOf(path))),
          );
          return a - b;
        }),
      );
      const squares = differences.filter(Number.isFinite).map((st) => st ** 2);
      if (squares.length >= VOICE_PAIRS.least) deviations.set(guess.pattern, Math.sqrt(mean(squares) / 2));
    }
    const isCurrent = this.inferred?.paths === paths;
    if (deviations.size + this.deviations.size > 0) this.inferred = undefined;
    this.deviations = deviations;
    this.hasListened = isCurrent;
  }

  private infer(): NonNullable<Speakers['inferred']> {
    if (this.inferred) return this.inferred;
    const paths = this.evidence.grids();
    const all = guessSpeakers(paths.map(plainPath));
    const single = all.filter(({ pattern }) => !pattern);
    const several = all.filter(({ pattern }) => pattern).slice(0, MOST_GUESSES);
    // Where all the files say the same, that tells nothing.
    const areItems = several.map((guess) => this.saySame(paths, guess));
    const sayDifferent = areItems.includes(true) && !this.saySame(paths, single[0]);
    const possible = [...several.filter((_, at) => !(sayDifferent && areItems[at])), ...single];
    const ranked = possible.sort((a, b) => b.score - a.score);
    const chosen = ranked.find((guess) => !this.isRefuted(guess, ranked)) ?? ranked[0];
    const names = new Map(paths.map((path, at) => [path, chosen.names[at]]));
    return (this.inferred = {
      paths,
      guesses: [chosen, ...ranked.filter((guess) => guess !== chosen)],
      names,
    });
  }

  /** Files of one name that all hold the same words are an item's repetitions. */
  private saySame(paths: readonly string[], guess: Guess): boolean {
    const pairs = pairsOf(paths, guess, WORD_PAIRS);
    return (
      pairs.length > 1 &&
      pairs.every(([a, b]) => {
        const words = this.evidence.wordsOf(a);
        return !!words && words === this.evidence.wordsOf(b);
      })
    );
  }

  private isRefuted(guess: Guess, rivals: readonly Guess[]): boolean {
    const own = this.deviationOf(guess);
    if (own === undefined) return false;
    const least = Math.min(...rivals.map((rival) => this.deviationOf(rival) ?? Infinity));
    if (own > Math.max(OWN_DEVIATION_ST, CLEARLY_WIDER * least)) return true;
    // Many names and one voice: they are chapters or sessions.
    const overall = this.deviations.get(undefined) ?? Infinity;
    return mayBeOneSpeaker(guess) && overall < Math.min(OWN_DEVIATION_ST, 1.3 * own);
  }
}

function mayBeOneSpeaker({ score, names }: Guess): boolean {
  const count = new Set(names).size;
  return LIKE_ONE.some((limit) => score < limit.score && count >= limit.names);
}

function statedSpeaker(speakers: NonNullable<Config['speakers']>, path: string): string | undefined {
  if (typeof speakers === 'string') return matchPattern(speakers, path);
  return Object.keys(speakers).find((name) =>
    [speakers[name]].flat().some((pattern) => matchPattern(pattern, path) !== undefined),
  );
}

/** Random pairs of files that a guess gives the same speaker. Guesses draw in one order, and so share most files. */
function pairsOf(paths: readonly string[], { names }: Guess, count: number): [string, string][] {
  const latest = new Map<string | undefined, string>();
  const pairs: [string, string][] = [];
  for (const at of new Random(1).shuffle([...paths.keys()])) {
    const earlier = latest.get(names[at]);
    if (earlier && pairs.push([earlier, paths[at]]) === count) break;
    latest.set(names[at], paths[at]);
  }
  return pairs;
}
