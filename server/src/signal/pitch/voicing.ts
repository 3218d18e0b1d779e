import { lazy } from '../../base/collections';
import voicingKernel from '../../kernels/generated/voicing';
import { Kernel } from '../../kernels/load';
import type { PitchEvidence } from './evidence';
import { CUES_PER_FRAME, NEAR_CUE_COUNT, VoicingCues, WIDE_CUE_COUNT } from './voicing-cues';
import network from './voicing-network.json';

const FRAMES_AT_ONCE = 4096;
/** A probability of 0.4. A contour loses more by a missing frame than by one too many at the edge of a voice. */
const LEAST_LOG_ODDS = -0.4;

const prepared = lazy(() => {
  const kernel = new Kernel(voicingKernel);
  const weights = kernel.copyIn(Float32Array.from(network.weights));
  kernel.exports.setShape(weights, network.unitCount, CUES_PER_FRAME, NEAR_CUE_COUNT, WIDE_CUE_COUNT);
  const near = kernel.reserve(4 * (FRAMES_AT_ONCE * CUES_PER_FRAME + NEAR_CUE_COUNT));
  const wide = kernel.reserve(4 * FRAMES_AT_ONCE * WIDE_CUE_COUNT);
  return { kernel, near, wide, output: kernel.reserve(4 * FRAMES_AT_ONCE) };
});

/** Each frame's F0, or NaN where it is unvoiced. scripts/voicing/train.ts makes the network, from synthetic speech. */
export function keepVoiced(evidence: PitchEvidence): Float32Array {
  const { kernel, near, wide, output } = prepared();
  const cues = new VoicingCues(evidence);
  const hz = evidence.hz.slice();
  for (let first = 0; first < hz.length; first += FRAMES_AT_ONCE) {
    const count = Math.min(FRAMES_AT_ONCE, hz.length - first);
    cues.writeNear(first, kernel.floats(near, (count - 1) * CUES_PER_FRAME + NEAR_CUE_COUNT));
    cues.writeWide(first, kernel.floats(wide, count * WIDE_CUE_COUNT));
    kernel.exports.slideNetwork(near, wide, count, output);
    const logOdds = kernel.floats(output, count);
    for (let at = 0, frame = first; at < count; at++, frame++) {
      const isVoiced =
        logOdds[at] > LEAST_LOG_ODDS ? evidence.correlation[frame] > 0 : cues.isPureNote(frame);
      if (!isVoiced) hz[frame] = NaN;
    }
  }
  return hz;
}
