import { clamp, sigmoid } from '../../base/numbers';
import { countOf, formatMs } from '../../base/units';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC } from '../../signal/acoustics';
import { boundaryFault, type Fault, formatTime, nameOf, rangeOf, stretchFault } from './fault';
import {
  type Candidates,
  candidatesOf,
  isAudible,
  locateByLength,
  locateBySound,
  type Locator,
} from './locator';
import { normOf, type Norms, usualSec } from './norms';

/** A boundary is wrong when it is at least this many frames off. Annotators differ by less among themselves. */
const WRONG_FRAMES = 3;
/** How fast a near miss stops vouching for the written time, in nats a frame. */
const NEAR_DECAY = 1.5;
/** From the log odds against the written time to those of an error. Set on english-read, with 1% of boundaries moved. */
const CALIBRATION = { evenAt: 5, slope: 0.9 };
/** Lengths alone cannot tell a wrong boundary from an unusual way of speaking. */
const MOST_WITHOUT_SOUND = 0.5;
/** A phone that training met less often than this has no sound or length of its own yet. */
const FEWEST_SEEN = 5;
/** A stretch fails as a whole when the sound's evidence against its boundaries, each limited, adds up to `total`. */
const MISFIT = { least: -2, most: 3, total: 15 };

interface BoundaryModels {
  readonly norms: Norms;
  /** Absent where too few recordings were there to learn from. */
  readonly locator?: Locator;
  readonly fold: number;
}

/** A verdict on each boundary, and one on each stretch whose labels do not fit the sound at all. */
export function judgeBoundaries({ norms, locator, fold }: BoundaryModels, take: Take): Fault[] {
  const faults: Fault[] = [];
  const surprises: { phone: number; nats: number }[] = [];
  for (const at of candidatesOf(take)) {
    const byLength = locateByLength(norms, take, at);
    const bySound =
      locator && isAudible(take, at) ? locateBySound(locator, fold, norms, take, at) : undefined;
    const isKnown = [at.phone - 1, at.phone].every(
      (phone) => (norms.phones.get(take.speech.phones[phone].base)?.count ?? 0) >= FEWEST_SEEN,
    );
    if (bySound && isKnown)
      surprises.push({ phone: at.phone, nats: Math.log(byLength[at.written] / bySound[at.written]) || 0 });
    const fault = faultAt(norms, take, at, bySound ?? byLength, bySound !== undefined && isKnown);
    if (fault) faults.push(fault);
  }
  return [...misfits(take, surprises), ...faults];
}

function faultAt(
  norms: Norms,
  take: Take,
  at: Candidates,
  places: number[],
  isHeard: boolean,
): Fault | undefined {
  let [near, far, best] = [Number.MIN_VALUE, 0, -1];
  places.forEach((probability, place) => {
    const distance = Math.abs(place - at.written);
    if (distance < WRONG_FRAMES) near += probability * Math.exp(-NEAR_DECAY * distance);
    else far += probability;
    if (distance >= WRONG_FRAMES && !(places[best] >= probability)) best = place;
  });
  if (best < 0) return undefined;
  const logOdds = CALIBRATION.slope * (Math.log(far / near) - CALIBRATION.evenAt);
  // The limit stays below a failed stretch's suspicion, so that the stretch is shown in place of its boundaries.
  const suspicion = sigmoid(logOdds) * (isHeard ? 0.999 : MOST_WITHOUT_SOUND);
  const { speech } = take;
  const [left, right] = [speech.phones[at.phone - 1], speech.phones[at.phone]];
  const shift = (best - at.written) * FRAME_STEP_SEC;
  const lengthOf = (phone: number): string[] => {
    const own = speech.phones[phone];
    const usual = formatMs(usualSec(normOf(norms, speech, phone)));
    return own.kind === 'pause'
      ? []
      : [`${nameOf(own)} lasts ${formatMs(own.end - own.start)} (usually ${usual})`];
  };
  return boundaryFault(take, at.phone, right.start + shift, suspicion, () => {
    const way = `${formatMs(Math.abs(shift))} ${shift < 0 ? 'earlier' : 'later'}, at ${formatTime(right.start + shift)}`;
    const claim = isHeard
      ? `The sound changes from ${nameOf(left)} to ${nameOf(right)} ${way}`
      : `By lengths alone, the boundary between ${nameOf(left)} and ${nameOf(right)} lies ${way}`;
    return `${claim}; ${[...lengthOf(at.phone - 1), ...lengthOf(at.phone)].join(' and ')}`;
  });
}

/** The runs of boundaries with the largest sums of surprise: a wrong transcript, or labels that are shifted. */
function misfits(take: Take, surprises: readonly { phone: number; nats: number }[]): Fault[] {
  const faults: Fault[] = [];
  let run = { first: 0, last: 0, total: 0, peak: 0 };
  for (let index = 0; index <= surprises.length; index++) {
    run.total +=
      index < surprises.length ? clamp(surprises[index].nats, MISFIT.least, MISFIT.most) : -Infinity;
    if (run.total > run.peak) [run.peak, run.last] = [run.total, index];
    if (run.total > Math.max(0, run.peak - MISFIT.total)) continue;
    if (run.peak >= MISFIT.total) {
      const phones = { from: surprises[run.first].phone - 1, to: surprises[run.last].phone + 1 };
      const { start, end } = rangeOf(take, phones);
      const what = `The ${countOf(phones.to - phones.from, 'phone')} from ${formatTime(start)} to ${formatTime(end)}`;
      const reason = `${what} do not fit the sound: the labels may be shifted, or belong to other words or another recording`;
      faults.push(
        stretchFault(take, phones, { suggested: 'align again', suspicion: 0.9995 }, () => ({ reason })),
      );
    }
    run = { first: index + 1, last: 0, total: 0, peak: 0 };
  }
  return faults;
}
