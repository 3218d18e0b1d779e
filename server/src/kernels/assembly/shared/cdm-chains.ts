// Left-to-right chains of states. Each link may occupy a window of frames and has one cell (a double) for each, so
// time and memory grow with the recording's length and not with its square. A path starts in the first link's first
// frame and leaves the last link after its last frame.
import { accumulate, logDensity } from './cdm-densities';
import { FRAME_WIDTH, LINK_WIDTH, LOG_LEAVE_AT, LOG_STAY_AT, ROW_WIDTH } from './cdm-layout';

const FRAME_BYTES: usize = FRAME_WIDTH * 4;
const LINK_BYTES: usize = LINK_WIDTH * 4;

/** exp(-16) is below a float's precision. */
const NEGLIGIBLE_LOG: f64 = -16;

function firstFrame(link: usize): i32 {
  return load<i32>(link, 4);
}

function endFrame(link: usize): i32 {
  return load<i32>(link, 8);
}

function logStay(link: usize): f64 {
  return load<f32>(load<u32>(link), LOG_STAY_AT * 4);
}

function logLeave(link: usize): f64 {
  return load<f32>(load<u32>(link), LOG_LEAVE_AT * 4);
}

function cell(cells: usize, link: usize, t: i32): usize {
  return cells + (load<i32>(link, 12) + t - firstFrame(link)) * 8;
}

/** Minus infinity outside the link's window. */
function valueAt(cells: usize, link: usize, t: i32): f64 {
  return t >= firstFrame(link) && t < endFrame(link) ? load<f64>(cell(cells, link, t)) : -Infinity;
}

/** The score of entering a link at frame t, before that frame's density. */
function entering(cells: usize, links: usize, link: usize, t: i32): f64 {
  if (link === links) return t === firstFrame(link) ? 0 : -Infinity;
  return valueAt(cells, link - LINK_BYTES, t - 1) + logLeave(link - LINK_BYTES);
}

function logAdd(left: f64, right: f64): f64 {
  const high = left > right ? left : right;
  const gap = (left > right ? right : left) - high;
  return gap > NEGLIGIBLE_LOG ? high + Mathf.log(1 + Mathf.exp(<f32>gap)) : high;
}

export function scoreChain(
  links: usize,
  count: i32,
  frames: usize,
  hasSpectrum: bool,
  densities: usize,
): void {
  for (let link = links; link < links + count * LINK_BYTES; link += LINK_BYTES) {
    for (let t = firstFrame(link); t < endFrame(link); t++) {
      store<f64>(
        cell(densities, link, t),
        logDensity(load<u32>(link), frames + t * FRAME_BYTES, hasSpectrum),
      );
    }
  }
}

function sweep(links: usize, count: i32, densities: usize, scores: usize, sumsPaths: bool): f64 {
  const last = links + (count - 1) * LINK_BYTES;
  for (let link = links; link <= last; link += LINK_BYTES) {
    const stay = logStay(link);
    let score: f64 = -Infinity;
    for (let t = firstFrame(link); t < endFrame(link); t++) {
      const stayed = score + stay;
      const entered = entering(scores, links, link, t);
      score = sumsPaths ? logAdd(stayed, entered) : stayed > entered ? stayed : entered;
      score += load<f64>(cell(densities, link, t));
      store<f64>(cell(scores, link, t), score);
    }
  }
  return valueAt(scores, last, endFrame(last) - 1) + logLeave(last);
}

/** Fills the log forward probabilities, and returns the chain's log-likelihood. */
export function forward(links: usize, count: i32, densities: usize, alphas: usize): f64 {
  return sweep(links, count, densities, alphas, true);
}

/** Fills the log backward probabilities. Unlike the textbook's, each includes its own frame's density. */
export function backward(links: usize, count: i32, densities: usize, betas: usize): void {
  for (let index = count - 1; index >= 0; index--) {
    const link = links + index * LINK_BYTES;
    const atEnd: f64 = 0;
    let score: f64 = -Infinity;
    for (let t = endFrame(link) - 1; t >= firstFrame(link); t--) {
      const onwards =
        index + 1 < count
          ? valueAt(betas, link + LINK_BYTES, t + 1)
          : t + 1 === endFrame(link)
            ? atEnd
            : -Infinity;
      score = logAdd(score + logStay(link), onwards + logLeave(link)) + load<f64>(cell(densities, link, t));
      store<f64>(cell(betas, link, t), score);
    }
  }
}

/** Baum-Welch's E-step: adds each frame to the rows of the links (one each), weighted by their posteriors. */
export function accumulatePosteriors(
  links: usize,
  count: i32,
  frames: usize,
  densities: usize,
  alphas: usize,
  betas: usize,
  logLikelihood: f64,
  rows: usize,
): void {
  for (let index = 0; index < count; index++) {
    const link = links + index * LINK_BYTES;
    for (let t = firstFrame(link); t < endFrame(link); t++) {
      const at = cell(0, link, t);
      const logPosterior =
        load<f64>(alphas + at) + load<f64>(betas + at) - load<f64>(densities + at) - logLikelihood;
      if (logPosterior <= NEGLIGIBLE_LOG) continue;
      accumulate(rows + index * ROW_WIDTH * 4, frames + t * FRAME_BYTES, Mathf.exp(<f32>logPosterior));
    }
  }
}

/** Writes the frame at which the best path enters each link, and returns that path's log-likelihood. */
export function viterbi(links: usize, count: i32, densities: usize, scores: usize, starts: usize): f64 {
  const logLikelihood = sweep(links, count, densities, scores, false);
  let t = endFrame(links + (count - 1) * LINK_BYTES) - 1;
  for (let index = count - 1; index >= 0; index--) {
    const link = links + index * LINK_BYTES;
    while (valueAt(scores, link, t - 1) + logStay(link) > entering(scores, links, link, t)) t--;
    store<i32>(starts + index * 4, t--);
  }
  return logLikelihood;
}
