// Where each boundary could lie, given the other edges of its two phones, and what speaks for each place. The models
// of the edges learn from the corpus's own boundaries, so they follow the conventions of whoever placed them.
import {
  ALL_SPEECH,
  densitiesOf,
  type PhoneModels,
  stateNumber,
  type StatePath,
  statesOf,
  type Visit,
} from '../../models/aligner/phone-models';
import { evenVisits } from '../../models/aligner/train';
import type { Placed, Unit, Utterance } from '../../models/aligner/utterance';
import type { Speech } from '../../prosody/speech';
import { FRAME_STEP_SEC } from '../../signal/acoustics';
import type { CombinerOptions } from '../combiner';
import type { Features } from '../features';
import { logLength } from './lengths';
import { unitOf } from './realign';
import { framesIn, type RecordedTake } from './recorded';
import { touches } from './retime';

/** The candidates lie whole frames apart, with the written place in the middle. */
export const WRITTEN = 15;
export const CANDIDATES = 2 * WRITTEN + 1;

/** The frames, counted from a boundary, that have a state of their own for each pair of phones. */
const EDGE_FRAMES = [-2, 1];
/** A boundary is trusted if the physical cues put it within so many frames of where it is written. */
const TRUSTED_FRAMES = 4;
/** One frame's log-likelihood ratio counts half at this, and never more than whole. */
const SATURATION = 3;

export const COMBINING: CombinerOptions = {
  candidates: CANDIDATES,
  optional: ['sound'],
  errorRate: 0.05,
  priors: {
    timing: { outside: { mean: -200, deviation: 0.001 }, lengths: { mean: 0.7, deviation: 0.3 } },
  },
};

function edgePath(left: Unit, right: Unit, offset: number): StatePath {
  return [offset < 0 ? 'before' : 'after', left.class, right.class, `${left.symbol} ${right.symbol}`];
}

/** The written phones and boundaries that a path by the physical cues bears out. Only they are learned from. */
export function trustedVisits(path: readonly Placed[]): Visit[] {
  const visits = path.flatMap(({ unit, from, to }, at) => {
    const { written } = unit;
    if (!written) return [];
    const [atStart, atEnd] = [Math.abs(from - written.from), Math.abs(to - written.to)];
    const own = atStart + atEnd <= 2 * TRUSTED_FRAMES ? evenVisits(unit, written) : [];
    const left = path[at - 1]?.unit;
    if (atStart > TRUSTED_FRAMES || left?.written?.to !== written.from) return own;
    const edges = EDGE_FRAMES.map((offset) => ({
      path: edgePath(left, unit, offset),
      from: written.from + offset,
      to: written.from + offset + 1,
    }));
    return [...edges, ...own];
  });
  return visits.filter(({ from, to }) => from >= path[0].from && to <= path[path.length - 1].to);
}

/** The phones whose start can be judged: the boundaries of a speech sound with another, or with a pause. */
export function sitesOf({ phones }: Speech): number[] {
  return [...phones.keys()].slice(1).filter((phone) => {
    const [left, right] = [phones[phone - 1], phones[phone]];
    const isOfSpeech =
      left.kind === 'speech' ? right.kind !== 'noise' : left.kind === 'pause' && right.kind === 'speech';
    return isOfSpeech && left.end > left.start && right.end > right.start && touches(phones, phone);
  });
}

/** The first and the last candidate that leave both phones some length. */
function spanOf({ phones }: Speech, phone: number): [number, number] {
  const [left, right] = [phones[phone - 1], phones[phone]].map(({ start, end }) =>
    Math.max(0, Math.min(WRITTEN, Math.floor((end - start) / FRAME_STEP_SEC - 0.5))),
  );
  return [WRITTEN - left, WRITTEN + right];
}

export function timingFeatures(
  speech: Speech,
  sites: readonly number[],
  usual: readonly number[],
  deviation: number,
): Features[string] {
  const outside = new Float32Array(sites.length * CANDIDATES).fill(1);
  const lengths = new Float32Array(outside.length);
  sites.forEach((site, at) => {
    const [first, last] = spanOf(speech, site);
    outside.fill(0, at * CANDIDATES + first, at * CANDIDATES + last + 1);
    for (const [phone, step] of [
      [site - 1, FRAME_STEP_SEC],
      [site, -FRAME_STEP_SEC],
    ]) {
      const { kind, start, end } = speech.phones[phone];
      // A pause may have any length.
      if (kind === 'pause') continue;
      const expected = logLength(usual[phone]);
      for (let place = first; place <= last; place++) {
        const length = logLength(end - start + (place - WRITTEN) * step);
        lengths[at * CANDIDATES + place] -= 0.5 * ((length - expected) / deviation) ** 2 + length;
      }
    }
  });
  return { outside, lengths };
}

export function soundFeatures(
  take: RecordedTake,
  sites: readonly number[],
  { cues, sound }: Utterance,
  models: PhoneModels,
): Features[string] {
  const [phones, saturated, pair, classPair] = [0, 1, 2, 3].map(
    () => new Float32Array(sites.length * CANDIDATES),
  );
  sites.forEach((site, at) => {
    const [left, right] = [unitOf(take.speech.phones[site - 1]), unitOf(take.speech.phones[site])];
    const [first, last] = spanOf(take.speech, site);
    const firstFrame = framesIn(take, take.speech.phones[site]).from - WRITTEN;
    const heard = {
      from: Math.max(cues.range.from, firstFrame + first + EDGE_FRAMES[0]),
      to: Math.min(cues.range.to, firstFrame + last + EDGE_FRAMES[1] + 1),
    };
    const edges = EDGE_FRAMES.flatMap((offset) => {
      const path = edgePath(left, right, offset);
      return [[stateNumber(models, path)], [stateNumber(models, path.slice(0, -1))]];
    });
    const [ofLeft, ofRight, ofAll, ...ofEdges] = densitiesOf(models).best(
      [statesOf(models, left).slice(1), statesOf(models, right).slice(0, 2), ALL_SPEECH, ...edges],
      sound,
      heard,
    );
    // A frame that is not heard is undefined, and says nothing.
    for (let place = first, total = 0, saturatedTotal = 0; place <= last; place++) {
      const row = at * CANDIDATES + place;
      const frame = firstFrame + place - heard.from;
      const forLeft = ofLeft[frame] - ofRight[frame] || 0;
      phones[row] = total;
      saturated[row] = saturatedTotal;
      total += forLeft / 10;
      saturatedTotal += forLeft / (SATURATION + Math.abs(forLeft));
      for (let edge = 0; edge < EDGE_FRAMES.length; edge++) {
        const own = frame + EDGE_FRAMES[edge];
        pair[row] += (ofEdges[2 * edge][own] - ofAll[own]) / 10 || 0;
        classPair[row] += (ofEdges[2 * edge + 1][own] - ofAll[own]) / 10 || 0;
      }
    }
  });
  return { phones, saturated, pair, classPair };
}
