import { byFrequency } from '../../base/collections';
import { UserError } from '../../base/errors';
import { argMax, squaredDistance } from '../../base/numbers';
import { centred, type DrawnContour } from '../../charts/contour';
import type { Figure } from '../../charts/figure';
import { MOST_NEIGHBOURS, neighboursChart } from '../../charts/neighbours';
import { spreadOf } from '../../charts/spread';
import { nounFor, queryOf } from '../../melody/units';
import { type ContourIndex, usableMeasure } from '../melody/contour-index';
import type { Contour } from '../melody/contours';
import { type Example, exampleAt, exampleIn, exampleOfCode } from '../melody/examples';
import { melodyLibrary } from '../melody/library';
import { measureFor, nameMeasure } from '../melody/search';
import type { ChartContext } from './context';
import { chosenIndex, drawn } from './contours';

const USUAL_NEIGHBOURS = 5;
/** Enough examples of a code to tell which is typical. */
const MOST_EXAMPLES = 500;

export default async function neighbours(context: ChartContext): Promise<Figure> {
  const { corpus, form } = context;
  const example = await askedExample(context);
  const { unit, index } = await chosenIndex(context, example?.units[0]);
  const count = form.count('top', 'Neighbours', USUAL_NEIGHBOURS, MOST_NEIGHBOURS);
  const query = example?.contour ?? commonestContour(index);

  const library = melodyLibrary(corpus);
  const measure = usableMeasure(
    measureFor(corpus, query.path || index.tables[0].path),
    query,
    index.embedders,
  );
  const nearest = queryOf(unit)
    ? index.nearest(query, measure, count)
    : library.nearest(query, unit, measure, count);
  if (nearest.length === 0)
    throw new UserError(`There is no other ${nounFor(unit)} with F0 to compare this one with.`);
  return neighboursChart({
    query: await drawnExactly(context, query),
    neighbours: await Promise.all(
      nearest.map(async (neighbour) => ({
        ...(await drawnExactly(context, neighbour)),
        similarity: neighbour.similarity,
      })),
    ),
    measure: nameMeasure(measure, library.model.origin),
    queryNote: example
      ? undefined
      : `It is a typical example of the commonest code among the ${nounFor(unit)}s.`,
  });
}

/** The index holds outlines in quarter semitones, which would show as steps at this size. */
async function drawnExactly(context: ChartContext, contour: Contour): Promise<DrawnContour> {
  const { corpus } = context;
  const takes = contour.path ? await corpus.takes(corpus.annotation(contour.path)) : [];
  const own = takes.filter(({ speaker }) => speaker === contour.speaker);
  const { outline } = exampleIn(own, contour, contour.tier)?.contour ?? contour;
  return drawn(context, { ...contour, outline });
}

/** A typed code wins over a stretch. */
async function askedExample({ corpus, path, form }: ChartContext): Promise<Example | undefined> {
  const code = form.text('code', 'Code', 'b=C');
  if (code) return exampleOfCode(code);
  if (!form.options.start && !form.options.end) return undefined;
  if (path === undefined)
    throw new UserError('A stretch needs its grid: name the grid first, and then the corpus.');
  const { grid } = corpus.annotation(path);
  return exampleAt(corpus, path, {
    start: form.time('start', 'From (s)', grid.start),
    end: form.time('end', 'To (s)', grid.end),
  });
}

/** Of the contours with the most frequent code, the one nearest to their mean. */
function commonestContour(index: ContourIndex): Contour {
  const codes = index.tables.flatMap((table) => table.codes);
  const [commonest] = byFrequency(codes.filter(Boolean));
  const rows = codes.flatMap((code, row) => (code === commonest ? [row] : [])).slice(0, MOST_EXAMPLES);
  const shapes = rows.map((row) => centred(index.contour(row).outline).map((st) => st || 0));
  const typical = spreadOf(shapes).means;
  const closeness = shapes.map((shape) => -squaredDistance(shape, typical));
  return index.contour(rows[argMax(closeness)]);
}
