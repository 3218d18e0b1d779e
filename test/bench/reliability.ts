import { mean } from '../../server/src/base/numbers';
import { percent, report } from './measure';

const EDGES = [0.05, 0.2, 0.4, 0.6, 0.8, Infinity];

/** For each band of suspicion, its mean beside the share of its labels that were planted errors. */
export function reportReliability(assessments: { suspicion: number; isPlanted: boolean }[]) {
  EDGES.slice(0, -1).forEach((low, band) => {
    const own = assessments.filter(({ suspicion }) => suspicion >= low && suspicion < EDGES[band + 1]);
    const [said, wrong] = [
      mean(own.map(({ suspicion }) => suspicion)),
      mean(own.map(({ isPlanted }) => Number(isPlanted))),
    ];
    report(
      `suspicion from ${low}: labels, mean suspicion, planted`,
      `${own.length}, ${percent(said)}, ${percent(wrong)}`,
    );
  });
}
