import { STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';

/** A run of frames; `to` is exclusive. */
export interface FrameRange {
  readonly from: number;
  readonly to: number;
}

/** The states of some segments that follow each other without a gap, and the frames that each may occupy. */
export interface Chain {
  readonly firstSegment: number;
  readonly firstFrames: Int32Array;
  readonly endFrames: Int32Array;
  /** The path that cuts each segment into equal parts: where it enters each state and, last, where it ends. */
  readonly evenPath: Int32Array;
}

/**
 * Joins segments into chains. Inner boundaries may move by `slackFrames`; a chain's two ends stay. A segment with
 * fewer frames than states borrows from its neighbours, and a whole run that is too short gives no chain.
 */
export function chainsOf(segments: readonly FrameRange[], slackFrames: number): Chain[] {
  const chains: Chain[] = [];
  let first = 0;
  for (let end = 1; end <= segments.length; end++) {
    if (end < segments.length && segments[end].from === segments[end - 1].to) continue;
    if (segments[end - 1].to - segments[first].from >= (end - first) * STATES_PER_SEGMENT) {
      chains.push(chainOf(segments.slice(first, end), first, slackFrames));
    }
    first = end;
  }
  return chains;
}

export function rangeOf({ evenPath }: Chain): FrameRange {
  return { from: evenPath[0], to: evenPath[evenPath.length - 1] };
}

function chainOf(segments: readonly FrameRange[], firstSegment: number, slackFrames: number): Chain {
  const evenPath = evenPathThrough(segments);
  const count = evenPath.length - 1;
  const [firstFrames, endFrames] = [new Int32Array(count), new Int32Array(count)];
  for (let link = 0; link < count; link++) {
    const state = link % STATES_PER_SEGMENT;
    const onset = link - state;
    const earliest = evenPath[onset] - slackFrames + state;
    const latest = evenPath[onset + STATES_PER_SEGMENT] + slackFrames - (STATES_PER_SEGMENT - 1 - state);
    firstFrames[link] = Math.max(earliest, evenPath[0] + link);
    endFrames[link] = Math.min(latest, evenPath[count] - (count - 1 - link));
  }
  return { firstSegment, firstFrames, endFrames, evenPath };
}

function evenPathThrough(segments: readonly FrameRange[]): Int32Array {
  const count = segments.length * STATES_PER_SEGMENT;
  const path = new Int32Array(count + 1);
  for (let link = 0; link < count; link++) {
    const { from, to } = segments[Math.floor(link / STATES_PER_SEGMENT)];
    const even = from + Math.round(((to - from) * (link % STATES_PER_SEGMENT)) / STATES_PER_SEGMENT);
    path[link] = link === 0 ? even : Math.max(even, path[link - 1] + 1);
  }
  path[count] = segments[segments.length - 1].to;
  for (let link = count - 1; link > 0; link--) path[link] = Math.min(path[link], path[link + 1] - 1);
  return path;
}
