import { createHash } from 'node:crypto';
import type { Measure } from '../../base/config';
import { UserError } from '../../base/errors';
import { Random } from '../../base/random';
import { countOf } from '../../base/units';
import { nounFor } from '../../melody/units';
import { type ContourIndex, usableMeasure } from '../melody/contour-index';
import type { Contour } from '../melody/contours';
import { measureFor } from '../melody/search';
import type { ChartContext } from './context';
import { chosenIndex, voicedRows } from './contours';
import type { Points } from './tasks/map';

/** More points than this hide each other, and are slow to point at. */
const MOST_POINTS = 20_000;
const FEWEST_POINTS = 4;
const SAMPLE_SEED = 2018;

/** The contours that are mapped and clustered: all that have F0, or a random part of very many. */
export interface Sample {
  readonly noun: string;
  readonly index: ContourIndex;
  readonly measure: Measure;
  /** Their rows in the index. */
  readonly rows: readonly number[];
  readonly contours: readonly Contour[];
  readonly points: Points;
  /** What is left out. */
  readonly notes: readonly string[];
}

export async function chosenSample(context: ChartContext): Promise<Sample> {
  const { corpus } = context;
  const { unit, index } = await chosenIndex(context);
  const noun = nounFor(unit);
  const voiced = voicedRows(index);
  if (voiced.length < FEWEST_POINTS) {
    throw new UserError(
      `A map or a clustering needs ${FEWEST_POINTS} contours, and the corpus has ${countOf(voiced.length, `voiced ${noun}`)}.`,
    );
  }
  const rows = new Random(SAMPLE_SEED)
    .shuffle([...voiced])
    .slice(0, MOST_POINTS)
    .sort((a, b) => a - b);
  const contours = rows.map((row) => index.contour(row));
  const measure = usableMeasure(measureFor(corpus, contours[0].path), contours[0], index.embedders);
  const vectors = rows.map((row) => index.point(row, measure));
  const digest = vectors.reduce((hash, vector) => hash.update(vector), createHash('sha256')).digest('hex');
  const key = corpus.cache.key('map', corpus.cache.buildId, digest);

  const notes = [];
  if (rows.length < voiced.length)
    notes.push(`A random sample of the corpus's ${countOf(voiced.length, noun)}.`);
  if (voiced.length < index.size)
    notes.push(`Left out for lack of F0: ${countOf(index.size - voiced.length, noun)}.`);
  return { noun, index, measure, rows, contours, points: { vectors, key }, notes };
}
