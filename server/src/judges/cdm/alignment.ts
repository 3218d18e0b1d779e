import type { Cancellation } from '../../base/cancel';
import type { TimeRange } from '../../base/units';
import type { Segment } from '../../models/cdm/context';
import type { CdmModel } from '../../models/cdm/model';
import { Scorer } from '../../models/cdm/scorer';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC, frameTime } from '../../signal/acoustics';
import type { NotEnoughEvidence } from '../judge';
import { labellingOf, prosodiesOf, segmentsOf } from './contexts';
import { canModel, type HeardTake, soundOf } from './sound';
import { trainCdm } from './train';
import { unitsOf } from './units';

/** The time of the boundary just before a frame: half-way between two frames' centres. */
export function boundaryTime(frame: number): number {
  return Number((frameTime(frame) - FRAME_STEP_SEC / 2).toFixed(4));
}

/** The last frame is centred before the recording's end, and labels are rounded. */
const END_TOLERANCE_SEC = 0.05;

/** Undefined if a take can be aligned. */
export function whyUnalignable(take: Take): string | undefined {
  const { phones } = take.speech;
  if (phones.length === 0) return 'it has no tier of phones';
  if (!canModel(take) || !take.cepstra) return 'it has no usable recording';
  if (phones.some(({ start, end }, at) => end < start || start < (phones[at - 1]?.end ?? start)))
    return 'its phones overlap';
  const soundEnd = frameTime(soundOf(take).pitch.length) + END_TOLERANCE_SEC;
  return phones.some(({ kind, end }) => kind !== 'pause' && end > soundEnd)
    ? 'its phones go on after its recording ends'
    : undefined;
}

export function canAlign(take: Take): take is HeardTake {
  return whyUnalignable(take) === undefined;
}

/** With more, the phones' models drift into their neighbours. With none, they learn the labels' errors. */
const TRAINING_SLACK_FRAMES = 3;

/** A CDPhM whose embedded training lets the labelled boundaries move a little. */
export function trainAligner(
  takes: readonly Take[],
  cancellation: Cancellation,
): CdmModel | NotEnoughEvidence {
  const recipe = { slackFrames: TRAINING_SLACK_FRAMES, method: 'viterbi' as const, passes: [2, 2] };
  return trainCdm(takes, 'phone', cancellation, { recipe });
}

/**
 * Forced alignment with a CDPhM: new times for `speech.phones`. The ends of each unbroken run of phones stay, and so
 * does a boundary that is already in the right frame.
 */
export function alignPhones(model: CdmModel, take: HeardTake, reachSec: number): TimeRange[] {
  const segments = phoneSegments(model, take);
  const aligned = Scorer.of(model).align(soundOf(take), segments, Math.round(reachSec / FRAME_STEP_SEC));
  return take.speech.phones.map(({ start, end }, index) => ({
    start: aligned[index].from === segments[index].from ? start : boundaryTime(aligned[index].from),
    end: aligned[index].to === segments[index].to ? end : boundaryTime(aligned[index].to),
  }));
}

function phoneSegments({ tones }: CdmModel, take: HeardTake): Segment[] {
  if (take.speech.phones.length === 0) return [];
  return segmentsOf(take, unitsOf(take.speech, 'phone'), prosodiesOf(take.speech, labellingOf(take, tones)));
}
