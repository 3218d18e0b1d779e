import type { Config } from '../../base/config';
import type { SpeakerEvidence } from './evidence';
import { folderSpeaker, type Guess, guessSpeakers } from './guesses';
import { matchPattern, plainPath } from './pattern';
import { fitVoices, pairsOf, type VoiceFit } from './voices';

/** A guess that leads by this much is taken without listening. */
const DECISIVE_LEAD = 2.8;
/** Names that score this much look like people's, whatever their voices. */
const PERSONAL_SCORE = 3.3;
/** Under each score, this many people could hardly have one F0. Two or three easily can. */
const LIKE_ONE = [
  { score: 2, names: 4 },
  { score: PERSONAL_SCORE, names: 8 },
];
/** Folders that explain less of the voices' variance are one person's. People explain about 0.3, but one pair in ten under 0.12. */
const ONE_VOICE_SHARE = { ofTwo: 0.08, ofMore: 0.16 };
const MOST_GUESSES = 5;
const WORD_PAIRS = 8;
/** One speaker's files differ in mean F0 by about a semitone, and people of one sex by two. */
const OWN_DEVIATION_ST = 1.5;
const CLEARLY_WIDER = 1.6;

/** Who speaks in the files that do not say: by `intona.json`, else by folders and names, checked against the voices. */
export class Speakers {
  private inferred?: { paths: readonly string[]; guesses: Guess[]; names: Map<string, string | undefined> };
  /** By a guess's pattern. */
  private fits = new Map<string | undefined, VoiceFit>();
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
    return this.fits.get(pattern)?.deviationSt;
  }

  /** Where the names leave a doubt, compares the voices of a sample of files under each guess. */
  async listen(): Promise<void> {
    if (this.hasListened) return;
    const { paths, guesses } = this.infer();
    const [leader, ...rivals] = guesses.toSorted((a, b) => b.score - a.score);
    const isInDoubt =
      (leader.pattern !== undefined && leader.score < PERSONAL_SCORE) ||
      rivals.some(({ pattern, score }) => pattern && leader.score - score < DECISIVE_LEAD);
    const isNeeded = isInDoubt && paths.some((path) => !this.evidence.config(path).speakers);
    const fits = await fitVoices(this.evidence, paths, isNeeded ? guesses : []);
    const isCurrent = this.inferred?.paths === paths;
    if (fits.size + this.fits.size > 0) this.inferred = undefined;
    this.fits = fits;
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
    // Several names and one voice: they are tasks, chapters or sessions.
    const { explainedShare = 1 } = this.fits.get(guess.pattern) ?? {};
    const limit = new Set(guess.names).size > 2 ? ONE_VOICE_SHARE.ofMore : ONE_VOICE_SHARE.ofTwo;
    if (guess.pattern && guess.score < PERSONAL_SCORE && explainedShare < limit) return true;
    const overall = this.fits.get(undefined)?.deviationSt ?? Infinity;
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
