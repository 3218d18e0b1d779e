import { resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { orRefuse } from '../base/errors';
import type { Work } from '../base/work';
import type { Corpus } from '../corpus/corpus';
import { type Results, search } from '../service/search';
import { remark, reportFailures } from './output';
import { type CorpusOptions, requireGrids, withCorpus } from './session';

export interface SearchFlags extends CorpusOptions {
  patterns?: string;
}

export function patternsOption(): Option<'--patterns <file>'> {
  return new Option(
    '--patterns <file>',
    "take melody patterns from this .melody file, in place of the corpus's",
  );
}

export function withResults(
  query: string,
  paths: readonly string[],
  flags: SearchFlags,
  use: (corpus: Corpus, results: Results, work: Work) => Promise<void> | void,
): Promise<void> {
  return withCorpus(paths, flags, async (corpus, work) => {
    requireGrids(corpus);
    await corpus.speakers.listen();
    const file = flags.patterns;
    const patterns = file && orRefuse(`${file} cannot be read`, () => corpus.text(resolve(file)));
    const lane = corpus.files.grid.length === 1 ? 'inline' : 'background';
    await use(corpus, await search(corpus, query, work, { patterns, lane }), work);
  });
}

export function reportRemarks({ failures, notes }: Pick<Results, 'failures' | 'notes'>): void {
  reportFailures(failures);
  notes.forEach(remark);
}
