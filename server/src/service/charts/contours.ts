import { UserError } from '../../base/errors';
import type { DrawnContour } from '../../charts/contour';
import { type Unit, UNITS } from '../../protocol/melody';
import type { ContourIndex } from '../melody/contour-index';
import type { Contour } from '../melody/contours';
import { melodyLibrary } from '../melody/library';
import type { ChartContext } from './context';

/** The corpus's contours at the level that the form asks for: by default `preferred`, or else the smallest. */
export async function chosenIndex(
  context: ChartContext,
  preferred?: Unit,
): Promise<{ unit: Unit; index: ContourIndex }> {
  const { corpus, form, work } = context;
  const survey = await context.survey(false);
  const { indexes, failures } = await melodyLibrary(corpus).build(survey, work);
  for (const { path, cause } of failures) context.warn(path, cause);
  const units = UNITS.filter((unit) => indexes.get(unit)?.tables.some(({ codes }) => codes.some(Boolean)));
  if (units.length === 0)
    throw new UserError('There are no contours: no grid has a voiced recording or an F0 file.');
  const choices = units.map((unit) => [unit, `${unit}s`] as const);
  const unit = form.choice(
    'unit',
    'Of',
    choices,
    preferred && units.includes(preferred) ? preferred : units[0],
  );
  return { unit, index: indexes.get(unit) as ContourIndex };
}

export function drawn({ corpus, sources }: ChartContext, contour: Contour): DrawnContour {
  const { path, start, end, label, code, outline } = contour;
  const source = path ? sources.add(`${label} ${code}`.trim(), [contour]) : undefined;
  return { file: path && corpus.nameOf(path), start, end, label, code, shape: outline, source };
}
