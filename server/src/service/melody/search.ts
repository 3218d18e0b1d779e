import type { Measure } from '../../base/config';
import { UserError } from '../../base/errors';
import { shorten } from '../../base/text';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import { sparkline } from '../../charts/sparkline';
import type { Corpus } from '../../corpus/corpus';
import { runEach } from '../../corpus/jobs';
import { uriOf } from '../../corpus/uris';
import { lettersOf } from '../../melody/letters';
import { compilePattern } from '../../melody/notation/compile';
import { nounFor, queryOf } from '../../melody/units';
import type { MelodyHits } from '../../protocol/melody';
import type { Hit, Place } from '../../protocol/place';
import type { FileMatches } from './tasks/matches';
import { DEFAULT_MEASURE, MEASURE_NAMES, type Neighbour, usableMeasure } from './contour-index';
import { contourAt, type Contour, type Level } from './contours';
import type { Example } from './examples';
import { otherLabels } from './labels';
import { melodyLibrary } from './library';
import { tasks } from './tasks';

interface Neighbourhood {
  readonly neighbours: readonly Neighbour[];
  readonly unit: Level;
  /** The measure in words, with the model where it plays a part. */
  readonly measureName: string;
  /** Why other files are missing, if they are. */
  readonly pending?: string;
}

const LISTED_NEIGHBOURS = 50;
const LISTED_MATCHES = 500;
export const LONGEST_SHOWN_CODE = 40;

export function measureFor(corpus: Corpus, path: string): Measure {
  return corpus.config(path).similarity ?? DEFAULT_MEASURE;
}

export function nameMeasure(measure: Measure, modelOrigin: string): string {
  return measure === 'embedding' ? `${MEASURE_NAMES[measure]} ${modelOrigin}` : MEASURE_NAMES[measure];
}

/** Never waits: it searches what has been indexed so far. */
export function neighboursOf(
  corpus: Corpus,
  example: Example,
  measure: Measure,
  count: number,
): Neighbourhood {
  const library = melodyLibrary(corpus);
  const [own] = example.units;
  const isReady = library.prepare(own);
  const unit = [...example.units, 'line' as const].find((candidate) => library.has(candidate)) ?? own;
  const used = usableMeasure(measure, example.contour, library.embeddersOf(unit));
  return {
    neighbours: library.nearest(example.contour, unit, measure, count),
    unit,
    measureName: nameMeasure(used, library.model.origin),
    pending:
      library.pending ??
      (isReady || unit === 'line' ? undefined : `the ${nounFor(own)}s are still being indexed`),
  };
}

/** Waits until the example's own unit is indexed, unless the whole corpus is still to come. */
async function allNeighboursOf(
  corpus: Corpus,
  example: Example,
  measure: Measure,
  work: Work,
): Promise<Neighbourhood> {
  const [unit] = example.units;
  const index = await melodyLibrary(corpus).indexOf(unit, work);
  if (!index || !queryOf(unit)) return neighboursOf(corpus, example, measure, LISTED_NEIGHBOURS);
  const measureName = nameMeasure(
    usableMeasure(measure, example.contour, index.embedders),
    melodyLibrary(corpus).model.origin,
  );
  return { neighbours: index.nearest(example.contour, measure, LISTED_NEIGHBOURS), unit, measureName };
}

export async function similarHits(
  corpus: Corpus,
  example: Example,
  measure: Measure,
  work: Work,
): Promise<MelodyHits> {
  const { neighbours, unit, measureName, pending } = await allNeighboursOf(corpus, example, measure, work);
  if (neighbours.length === 0)
    throw new UserError(`There is no other ${nounFor(unit)} with F0${pending ? `: ${pending}` : ''}.`);
  const { label, code } = example.contour;
  const subject = [
    label && `"${shorten(label, LONGEST_SHOWN_CODE)}"`,
    shorten(code, LONGEST_SHOWN_CODE),
  ].filter(Boolean);
  return {
    title: `The ${nounFor(unit)}s most like ${subject.join(' ')}, by ${measureName}${pending ? ` (${pending})` : ''}`,
    hits: neighbours.map((neighbour) =>
      hitOf(corpus, neighbour, neighbour.similarity.toFixed(2), otherLabels(corpus, neighbour)),
    ),
  };
}

/** Where a pattern matches in the corpus's phrases. `definitions` is the text of a `.melody` file. */
export async function patternHits(
  corpus: Corpus,
  expression: string,
  definitions: string,
  work: Work,
): Promise<MelodyHits> {
  const pattern = await compilePattern(expression, definitions);
  const library = melodyLibrary(corpus);
  if (!library.has('phrase') && library.has('line')) {
    const lines = library
      .tables('line')
      .flatMap((table) =>
        table.codes.flatMap((code, row) => (pattern.findAll(code).length > 0 ? [{ table, row }] : [])),
      );
    const listed = lines.slice(0, LISTED_MATCHES).map(({ table, row }) => contourAt(table, row));
    return matchHits(corpus, `${countOf(lines.length, 'line')} with ${expression}`, lines.length, listed);
  }
  const files: FileMatches[] = [];
  let total = 0;
  for (const { path, speaker, codes, starts, ends } of library
    .tables('phrase')
    .sort((a, b) => a.path.localeCompare(b.path))) {
    const matches = codes.flatMap((code, row) => {
      const phrase = { start: starts[row], end: ends[row] };
      return pattern
        .findAll(code)
        .map((slopes) => ({ speaker, phrase, slopes, code: lettersOf(code).slice(slopes.from, slopes.to) }));
    });
    if (matches.length > 0 && total < LISTED_MATCHES) {
      const unsavedText = corpus.isOpen(path) ? corpus.text(path) : undefined;
      files.push({
        entry: corpus.entry(path),
        unsavedText,
        matches: matches.slice(0, LISTED_MATCHES - total),
      });
    }
    total += matches.length;
  }
  const contours = await runEach(corpus.jobs, tasks.matches, files, work, {
    stage: 'Finding the pattern',
    batchSize: 50,
    lane: 'urgent',
  });
  return matchHits(corpus, `${countOf(total, 'match', 'matches')} of ${expression}`, total, contours.flat());
}

function matchHits(corpus: Corpus, title: string, total: number, listed: readonly Contour[]): MelodyHits {
  const remarks = [
    total > LISTED_MATCHES && `the first ${LISTED_MATCHES} are listed`,
    melodyLibrary(corpus).pending,
  ];
  const remark = remarks.filter(Boolean).join('; ');
  return {
    title: remark ? `${title} (${remark})` : title,
    hits: listed.map((contour) => hitOf(corpus, contour)),
  };
}

export function placeOf({ path, start, end, tier }: Contour): Place {
  return { uri: uriOf(path), start, end, tier };
}

function hitOf(corpus: Corpus, contour: Contour, similarity?: string, labels: string[] = []): Hit {
  const code = shorten(contour.code, LONGEST_SHOWN_CODE);
  return {
    ...placeOf(contour),
    ...(corpus.isMelody(contour.path) && { line: contour.start }),
    label: contour.label || code,
    detail: [similarity, contour.label && code, ...labels, contour.speaker].filter(Boolean).join(' · '),
    picture: sparkline([{ values: contour.outline }], { width: 32, height: 32 }),
  };
}
