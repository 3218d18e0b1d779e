import { getOrAdd } from '../../base/collections';
import { NO_TONE, type Segment, type Observations } from './context';
import type { Step } from './lattice';
import type { CdmModel } from './model';
import { type Prosody, Scorer } from './scorer';

/** A syllable with known phones and boundaries, and the tones and positions that it may have. */
interface OpenSyllable {
  /** Their own tones and positions are not read. */
  readonly segments: readonly Segment[];
  /** `[NO_TONE]` for a toneless syllable. */
  readonly tones: readonly number[];
  readonly positions: readonly number[];
  /** Whether a pause parts it from the next syllable. */
  readonly endsRun: boolean;
}

/**
 * Enumerates each syllable's candidate models and scores them, ready for `bestPath` or `posteriors`.
 * @param scale Multiplies the log-likelihoods. Frames are far from independent, so posteriors need it well below 1.
 */
export function rescore(
  model: CdmModel,
  sound: Observations,
  syllables: readonly OpenSyllable[],
  scale: number,
): Step[] {
  const scorer = Scorer.of(model);
  const isLinkedToNext = (index: number): boolean =>
    index >= 0 &&
    index + 1 < syllables.length &&
    !syllables[index].endsRun &&
    [index, index + 1].every((at) => syllables[at].tones[0] !== NO_TONE);
  return syllables.map(({ segments, tones, positions }, index) => {
    const leftTones = isLinkedToNext(index - 1) ? syllables[index - 1].tones : [NO_TONE];
    const rightTones = isLinkedToNext(index) ? syllables[index + 1].tones : [NO_TONE];
    const candidates = candidatesOf(leftTones, tones, rightTones, positions);
    const scores = new Float32Array(candidates.length);
    for (const segment of segments) {
      const logLikelihoods = scorer.scoreAlternatives(sound, segment, candidates);
      for (let at = 0; at < scores.length; at++) scores[at] += scale * logLikelihoods[at];
    }
    return { candidates, scores };
  });
}

/** Few different lists ever occur, and Mandarin's longest has 750 entries, so syllables share them. */
const candidateLists = new Map<string, Prosody[]>();

function candidatesOf(...choices: readonly (readonly number[])[]): Prosody[] {
  const [leftTones, tones, rightTones, positions] = choices;
  return getOrAdd(candidateLists, choices.join(' '), () =>
    leftTones.flatMap((leftTone) =>
      tones.flatMap((tone) =>
        rightTones.flatMap((rightTone) =>
          positions.map((position) => ({ leftTone, tone, rightTone, position })),
        ),
      ),
    ),
  );
}
