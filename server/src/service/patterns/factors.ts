import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Factor } from '../../models/cdm/context';
import { factorImportance, STATE_NAMES } from '../../models/cdm/inspect';
import type { Survey } from '../models/survey';
import { type Example, study } from './material';
import { tasks } from './tasks';

const EXAMPLES_PER_POSITION = 16;

interface FactorWeight {
  readonly tone: string;
  /** From 1 to 3. */
  readonly state: number;
  readonly factor: Factor;
  readonly importance: number;
  readonly examples: Example[];
}

/** How much each factor shapes each tone's F0, state by state (CDM paper, Figure 1). */
export async function factorWeights(corpus: Corpus, survey: Survey, work: Work): Promise<FactorWeight[]> {
  const trained = await study(corpus, survey, tasks.patternModel, 'tone', { focus: 'tone' }, work);
  return trained.model.tones.flatMap((tone, at) => {
    const examples = trained.examples
      .filter((group) => group.tone === at + 1)
      .flatMap((group) => group.examples.slice(0, EXAMPLES_PER_POSITION));
    if (examples.length === 0) return [];
    return STATE_NAMES.flatMap((_name, state) =>
      [...factorImportance(trained.model, at + 1, state)].map(([factor, importance]) => ({
        tone,
        state: state + 1,
        factor,
        importance,
        examples,
      })),
    );
  });
}
