import type { Config } from '../../base/config';
import { idStrength } from '../../prosody/speaker-names';
import type { FileVoice, SpeakerEvidence } from './evidence';
import { folderSpeaker, type Guess, guessSpeakers, SCORES, splits } from './guesses';
import { matchPattern, plainPath } from './pattern';
import { deviationIn, groupVoices, hearVoices, pairsOf, shareExplained, type VoiceGroups } from './voices';

/** A guess that leads by this much is taken without listening. */
const DECISIVE_LEAD = 2.8;
/** Names that score this much look like people's, whatever their voices. */
const PERSONAL_SCORE = 3.3;
/** Under each score, this many people could hardly have one F0. Two or three easily can. */
const LIKE_ONE = [
  { score: 2, names: 4 },
  { score: PERSONAL_SCORE, names: 8 },
];
/** Names that explain less of the voices' variance are one person's. People explain about 0.3, but one pair in ten under 0.12. */
const ONE_VOICE_SHARE = { ofTwo: 0.08, ofMore: 0.16 };
const SEVERAL_VOICES_SHARE = 0.25;
const MOST_GUESSES = 8;
const WORD_PAIRS = 8;
/** One speaker's files differ in mean F0 by about a semitone, and people of one sex by two. */
const OWN_DEVIATION_ST = 1.5;
/** One person's tunes may differ by two as well, which a counter in the names follows. */
const MIXED_DEVIATION_ST = 3;
const CLEARLY_WIDER = 1.6;

/** Who speaks in the files that do not say: by `intona.json`, else by folders and names, checked against the voices. */
export class Speakers {
  private inferred?: {
    paths: readonly string[];
    guesses: Guess[];
    names: Map<string, string | undefined>;
    groups: Map<Guess, VoiceGroups>;
  };
  private voices: ReadonlyMap<string, FileVoice> = new Map();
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

  deviationOf(guess: Guess): number | undefined {
    return deviationIn(this.infer().groups.get(guess) ?? []);
  }

  /** Where the names leave a doubt, compares the voices of a sample of files under each guess. */
  async listen(): Promise<void> {
    if (this.hasListened) return;
    const { paths, guesses } = this.infer();
    const ranked = guesses.toSorted((a, b) => b.score - a.score);
    const [leader, ...rivals] = ranked;
    const isInDoubt =
      (leader.pattern !== undefined && !looksPersonal(leader)) ||
      rivals.some(({ pattern, score }) => pattern && leader.score - score < DECISIVE_LEAD);
    const isNeeded = isInDoubt && paths.some((path) => !this.evidence.config(path).speakers);
    let voices = await hearVoices(this.evidence, paths, isNeeded ? [leader] : []);
    const isOneVoice = !leader.pattern && (deviationIn([[...voices.values()]]) ?? 0) <= OWN_DEVIATION_ST;
    if (isNeeded && !isOneVoice) voices = await hearVoices(this.evidence, paths, ranked);
    const isCurrent = this.inferred?.paths === paths;
    if (voices.size + this.voices.size > 0) this.inferred = undefined;
    this.voices = voices;
    this.hasListened = isCurrent;
  }

  private infer(): NonNullable<Speakers['inferred']> {
    if (this.inferred) return this.inferred;
    const paths = this.evidence.grids();
    const all = guessSpeakers(paths.map(plainPath));
    const single = all.filter(({ pattern }) => !pattern);
    const several = all
      .filter(({ pattern }) => pattern)
      .slice(0, MOST_GUESSES)
      .filter((guess) => !this.isContradicted(paths, guess));
    // Where all the files say the same, that tells nothing.
    const areItems = several.map((guess) => this.saySame(paths, guess));
    const sayDifferent = areItems.includes(true) && !this.saySame(paths, single[0]);
    const possible = [...several.filter((_, at) => !(sayDifferent && areItems[at])), ...single];
    const ranked = possible.sort((a, b) => b.score - a.score);
    const groups = new Map(ranked.map((guess) => [guess, groupVoices(this.voices, paths, guess)]));
    const chosen = ranked.find((guess) => !isRefuted(guess, groups)) ?? ranked[0];
    const names = new Map(paths.map((path, at) => [path, chosen.names[at]]));
    const guesses = [chosen, ...ranked.filter((guess) => guess !== chosen)];
    return (this.inferred = { paths, guesses, names, groups });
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

  /** Files of one name have no speaker in common, by their own tiers. */
  private isContradicted(paths: readonly string[], guess: Guess): boolean {
    return pairsOf(paths, guess, WORD_PAIRS).some(([a, b]) => {
      const own = this.evidence.namedIn(a);
      const other = own.length > 0 ? this.evidence.namedIn(b) : [];
      return other.length > 0 && !other.some((name) => own.includes(name));
    });
  }
}

function isRefuted(guess: Guess, groups: ReadonlyMap<Guess, VoiceGroups>): boolean {
  const own = groups.get(guess) ?? [];
  const deviation = deviationIn(own);
  if (deviation === undefined) return false;
  return [...groups].some(([rival, theirs]) => {
    const other = deviationIn(theirs) ?? Infinity;
    const least = rival.score > SCORES.unlikely ? OWN_DEVIATION_ST : MIXED_DEVIATION_ST;
    if (deviation > Math.max(least, CLEARLY_WIDER * other)) return true;
    // Where the names say little, timbre tells people of one F0 apart.
    if (guess.score < SCORES.folder && deviation > OWN_DEVIATION_ST && splits(rival, guess))
      return (shareExplained(theirs, own) ?? 0) > SEVERAL_VOICES_SHARE;
    if (other > CLEARLY_WIDER * deviation || !splits(guess, rival)) return false;
    // Several names for one voice: they are tasks, chapters or sessions.
    const limit = own.length > theirs.length + 1 ? ONE_VOICE_SHARE.ofMore : ONE_VOICE_SHARE.ofTwo;
    if (!looksPersonal(guess) && (shareExplained(own, theirs) ?? 1) < limit) return true;
    return !rival.pattern && mayBeOneSpeaker(guess) && other < Math.min(OWN_DEVIATION_ST, 1.3 * deviation);
  });
}

/** A book's name stands both in folders and in files' names too, so among many names that is not enough. */
function looksPersonal({ score, names }: Guess): boolean {
  const distinct = [...new Set(names)];
  return (
    score >= PERSONAL_SCORE && (distinct.length < 3 || distinct.some((name = '') => idStrength(name) > 0))
  );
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
