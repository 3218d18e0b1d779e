// Tiers of words and phones, from a transcript.
import type { Cancellation } from '../../base/cancel';
import { firstWhere, sum } from '../../base/numbers';
import { NEAR_EDGE_SEC } from '../../base/tolerances';
import { countOf, type TimeRange } from '../../base/units';
import { formatRange } from '../../judges/alignment/fault';
import { framesIn, type RecordedTake } from '../../judges/alignment/recorded';
import { type Aligner, decode } from '../../models/aligner/decode';
import type { GridChange, NewItem } from '../../protocol/grid-change';
import { boundaryTime } from '../../signal/acoustics';
import type { Transcript } from './job';
import { spokenUtterance } from './parts';
import { UNKNOWN_WORD } from './pronounce';

type Spoken = Transcript['utterances'][number];

/** The search keeps a byte for each live state of each frame, which comes to 200 MB for an hour at worst. */
const LONGEST_UTTERANCE_SEC = 3600;
/** Each of a phone's three states takes a frame. */
const FRAMES_PER_PHONE = 3;
/** Speech rises and falls by far more than this. */
const LEAST_RANGE_DB = 6;

/** Undefined if an utterance can be aligned. */
export function whyUnspeakable(take: RecordedTake, spoken: Spoken): string | undefined {
  const { from, to } = framesIn(take, spoken);
  const phoneCount = sum(
    spoken.words.map(({ variants }) => Math.min(...variants.map(({ units }) => units.length))),
  );
  if (phoneCount === 0) return 'has no words in its transcript';
  if (spoken.end - spoken.start > LONGEST_UTTERANCE_SEC)
    return 'is longer than an hour: cut it into utterances on a tier';
  if (from === take.energyDb.length) return 'lies after the end of the recording';
  if (to - from < FRAMES_PER_PHONE * phoneCount)
    return `is too short for its ${countOf(phoneCount, 'phone')}`;
  let [quietest, loudest] = [Infinity, -Infinity];
  for (const db of take.energyDb.subarray(from, to)) {
    quietest = Math.min(quietest, db);
    loudest = Math.max(loudest, db);
  }
  const isVoiced = take.pitch.hz.subarray(from, to).some((hz) => hz > 0);
  return loudest - quietest < LEAST_RANGE_DB && !isVoiced ? 'holds no speech' : undefined;
}

export function alignTranscript(
  take: RecordedTake,
  transcript: Transcript,
  aligner: Aligner,
  cancellation: Cancellation,
): { changes: GridChange[]; wordCount: number; problems: string[] } {
  const { tiers, utterances, syllableEnds = [] } = transcript;
  const [words, phones, problems]: [NewItem[], NewItem[], string[]] = [[], [], []];
  for (const spoken of utterances) {
    cancellation.check();
    const why =
      spoken.start < (words.at(-1)?.end ?? -Infinity)
        ? 'overlaps the one before it'
        : whyUnspeakable(take, spoken);
    const path = why ? undefined : decode(spokenUtterance(take, spoken, transcript), aligner);
    if (!path) {
      problems.push(`the utterance ${formatRange(spoken)} ${why ?? 'does not fit its words'}`);
      continue;
    }
    const edges = framesIn(take, spoken);
    // The recording may end before the utterance does.
    const end =
      edges.to < take.energyDb.length
        ? spoken.end
        : Math.min(spoken.end, boundaryTime(edges.to + FRAMES_PER_PHONE));
    const snapped = onSyllableEdges(
      syllableEnds,
      spoken,
      path.slice(1).map(({ from }) => from),
    );
    const timeOf = (frame: number): number =>
      frame === edges.from
        ? spoken.start
        : frame === edges.to
          ? end
          : (snapped.get(frame) ?? boundaryTime(frame));
    path.forEach(({ unit: { word, label }, from, to }, at) => {
      if (word === undefined) return;
      const times = { start: timeOf(from), end: timeOf(to) };
      const continues = path[at - 1]?.unit.word === word;
      extend(words, times, spoken.words[word].label, continues);
      extend(phones, times, label ?? UNKNOWN_WORD, continues && label === undefined);
    });
  }
  const added = (name: string | undefined, items: NewItem[]): GridChange[] =>
    name === undefined ? [] : [{ kind: 'addTier', at: Infinity, name, tierKind: 'interval', items }];
  return {
    changes: [...added(tiers.words, words), ...added(tiers.phones, phones)],
    wordCount: words.length,
    problems,
  };
}

/** By frame: the edge of a grid's own syllable tier that a new boundary just misses, and so takes. */
export function onSyllableEdges(
  ends: ArrayLike<number>,
  { start, end }: TimeRange,
  frames: number[],
): Map<number, number> {
  const snapped = new Map<number, number>();
  if (frames.length === 0) return snapped;
  for (let item = firstWhere(ends.length, (at) => ends[at] > start); ends[item] < end; item++) {
    const after = firstWhere(frames.length, (at) => boundaryTime(frames[at]) >= ends[item]);
    const distance = (frame: number): number => Math.abs(boundaryTime(frame) - ends[item]);
    const [nearest] = frames
      .slice(Math.max(0, after - 1), after + 1)
      .sort((a, b) => distance(a) - distance(b));
    // One that is nearer to the utterance's own edge stands for that, and would leave a sliver of a phone.
    if (distance(nearest) <= Math.min(NEAR_EDGE_SEC, ends[item] - start, end - ends[item]))
      snapped.set(nearest, ends[item]);
  }
  return snapped;
}

function extend(items: NewItem[], times: TimeRange, label: string, continues: boolean): void {
  if (continues) items[items.length - 1].end = times.end;
  else items.push({ ...times, label });
}
