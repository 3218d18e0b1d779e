import { Cancellation } from '../../server/src/base/cancel';
import { Random } from '../../server/src/base/random';
import { Corpus } from '../../server/src/corpus/corpus';
import { loadTakes } from '../../server/src/corpus/takes';
import { nodeHost } from '../../server/src/host';
import { judge } from '../../server/src/judges/prominence';
import { inferLayout } from '../../server/src/prosody/layout';
import { buildSpeeches } from '../../server/src/prosody/structure';
import { dataOf } from '../../server/src/textgrid/items';
import { corpusPath } from './corpora';
import { crossJudge } from './takes';

export const FRENCH_CONFIG = {
  tiers: { words: 'word', syllables: 'syllabe', phones: 'phone', prominence: 'prom', speaker: 'locuteur' },
  labels: { prominent: ['S'], pause: ['_'] },
};

/** The takes of each file of the French corpus, read without any intona.json. */
export async function frenchFiles() {
  const host = nodeHost();
  const corpus = new Corpus(host, [corpusPath('french-prominence')]);
  const context = { ...host, cancellation: new Cancellation() };
  const files = [];
  for (const entry of corpus.entries()) files.push((await loadTakes(context, entry, true)).takes);
  return files;
}

/** Swaps a share of the labels "S" and "0", trains the judge on the result, and ranks its assessments. */
export function judgeWithPlantedErrors(files, share: number) {
  const random = new Random(1);
  const planted = new Set<string>();
  const takes = files.flatMap((own) => {
    const [{ grid, path, config, speech }] = own;
    const tier = grid.tiers[speech.roles.prominence];
    const swapped = tier.labels.map((label, item) => {
      if (!['S', '0'].includes(label) || random.next() >= share) return label;
      planted.add(`${path} ${item}`);
      return label === 'S' ? '0' : 'S';
    });
    const tiers = grid.tiers.with(speech.roles.prominence, { ...dataOf(tier), labels: swapped });
    const altered = { start: grid.start, end: grid.end, tiers };
    const speeches = buildSpeeches(altered, inferLayout(altered, config), config);
    return own.map((take, at) => ({ ...take, grid: altered, speech: speeches[at] }));
  });
  const { summary, cases } = crossJudge(judge, takes);
  const assessments = cases
    .flatMap(({ take, assess }) =>
      assess(take).map(({ suspicion, item }) => ({
        suspicion,
        isPlanted: planted.has(`${take.path} ${item}`),
      })),
    )
    .sort((a, b) => b.suspicion - a.suspicion);
  const plantedAmong = (count: number) =>
    assessments.slice(0, count).filter(({ isPlanted }) => isPlanted).length;
  const shown = assessments.filter(({ suspicion }) => suspicion >= judge.threshold).length;
  return { summary, judged: assessments.length, planted: planted.size, shown, plantedAmong, assessments };
}
