import { factorsChart } from '../../charts/factors';
import { factorImportance, STATE_NAMES } from '../../models/cdm/inspect';
import type { Figure } from '../../charts/figure';
import type { ChartContext } from './context';
import { study } from './study';
import { tasks } from './tasks';
const EXAMPLES_PER_POSITION = 16;

/** How much each factor shapes each tone's F0, state by state (CDM paper, Figure 1). */
export default async function factors(context: ChartContext): Promise<Figure> {
  const { model, examples } = await study(context, tasks.patternModel, 'tone', { focus: 'tone' });
  const weights = model.tones.flatMap((tone, at) => {
    const own = examples
      .filter((group) => group.tone === at + 1)
      .flatMap((group) => group.examples.slice(0, EXAMPLES_PER_POSITION));
    const source = context.sources.add(`Tone ${tone}`, own);
    if (source === undefined) return [];
    return STATE_NAMES.flatMap((_name, state) =>
      Array.from(factorImportance(model, at + 1, state), ([factor, importance]) => ({
        tone,
        state: state + 1,
        factor,
        importance,
        source,
      })),
    );
  });
  return factorsChart(weights);
}
