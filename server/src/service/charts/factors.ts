import { factorsChart } from '../../charts/factors';
import type { Figure } from '../../charts/figure';
import { factorWeights } from '../patterns/factors';
import type { ChartContext } from './context';

export default async function factors({ corpus, sources, survey, work }: ChartContext): Promise<Figure> {
  const weights = await factorWeights(corpus, await survey(true), work);
  return factorsChart(
    weights.map((weight) => ({ ...weight, source: sources.addOnce(`Tone ${weight.tone}`, weight.examples) })),
  );
}
