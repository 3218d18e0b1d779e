import { type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { UserError } from '../../../base/errors';
import type { Work } from '../../../base/work';
import type { Corpus } from '../../../corpus/corpus';
import {
  METHODS,
  MOST_DIMENSIONS,
  PAPER_OPTIONS,
  type Embedding,
  type TrainingOptions,
} from '../../../models/embedding/model';
import { LONGEST_SEGMENT } from '../../../models/embedding/segmentation';
import { isSegmented, trainingCodes, trainMelody } from '../../../service/melody';
import { corpusCommand, flagOf } from '../../options';
import { remark, reportFailures } from '../../output';

type NumberSetting = Exclude<keyof TrainingOptions, 'method' | 'start'>;

const SETTINGS: Record<NumberSetting, { meaning: string; least: number; most: number }> = {
  shortestSegment: { meaning: 'kmin, in letters', least: 1, most: LONGEST_SEGMENT },
  longestSegment: { meaning: 'kmax, in letters', least: 1, most: LONGEST_SEGMENT },
  segmentations: {
    meaning: 'how often each contour is cut at random; 0 keeps the written segments',
    least: 0,
    most: 1000,
  },
  dimensions: { meaning: 'the length of a vector', least: 2, most: MOST_DIMENSIONS },
  window: { meaning: 'segments of context on each side', least: 1, most: 50 },
  epochs: { meaning: 'passes over the segmented text', least: 1, most: 1000 },
  negatives: { meaning: 'negative samples', least: 1, most: 50 },
  minCount: { meaning: 'leave out rarer segments', least: 1, most: 1e9 },
  seed: { meaning: 'the seed of the random numbers', least: 0, most: 2 ** 31 - 1 },
};

export function melodyCommand(): ReturnType<typeof corpusCommand> {
  return corpusCommand('grids, recordings, .melody files, or folders to search').name('melody');
}

export function addTrainingOptions<Own extends CommandUnknownOpts>(command: Own): Own {
  command.addOption(
    new Option('--method <method>', 'how vectors are learnt').choices(METHODS).default(PAPER_OPTIONS.method),
  );
  for (const [name, { meaning, least, most }] of Object.entries(SETTINGS)) {
    const flag = flagOf(name);
    const parse = (text: string): number => {
      if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
      throw new UserError(`${flag} takes a whole number from ${least} to ${most}.`);
    };
    command.option(`${flag} <n>`, meaning, parse, PAPER_OPTIONS[name as NumberSetting]);
  }
  return command;
}

/** Trains on the corpus's phrases and `.melody` lines, with the options of `addTrainingOptions`. */
export async function trainOnCorpus(
  corpus: Corpus,
  command: CommandUnknownOpts,
  work: Work,
): Promise<{ embedding: Embedding; contours: number }> {
  const options = { ...(command.opts() as unknown as TrainingOptions) };
  if (options.shortestSegment > options.longestSegment) {
    throw new UserError('--shortest-segment is above --longest-segment.');
  }
  const { codes, failures } = await trainingCodes(corpus, work);
  reportFailures(failures);
  if (command.getOptionValueSource('segmentations') === 'default' && isSegmented(corpus, codes, options)) {
    remark(
      'The contours are cut into segments already, and these are kept. --segmentations 20 would cut them further.',
    );
    options.segmentations = 0;
  }
  return { embedding: trainMelody(codes, options, work), contours: codes.length };
}
