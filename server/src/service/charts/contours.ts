import { UserError } from '../../base/errors';
import type { DrawnContour } from '../../charts/contour';
import { nounFor, parseUnit } from '../../melody/units';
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
  const library = melodyLibrary(corpus);
  const { indexes, failures } = await library.build(survey, work);
  for (const { path, cause } of failures) context.warn(path, cause);
  const basic = UNITS.filter((unit) => indexes.get(unit)?.hasF0);
  if (basic.length === 0)
    throw new UserError('There are no contours: no grid has a voiced recording or an F0 file.');

  const tiers = corpus.annotation(context.path ?? survey.entries[0].path).layout.tiers;
  const ofTiers = tiers.flatMap(({ name }): Unit[] => (name.trim() ? [`tier:${name.trim()}`] : []));
  const spans = tiers.flatMap(({ name, role }): Unit[] =>
    role === 'tones' ? [`last:${name.trim()}..phrase`] : [],
  );
  const typed = form.options.unit?.trim() ? [parseUnit(form.options.unit.trim())] : [];
  const usual =
    preferred && (basic.some((unit) => unit === preferred) || preferred.includes(':')) ? preferred : basic[0];
  const units = [...new Set([...basic, ...ofTiers, ...spans, usual, ...typed])];
  const choices = units.map((unit) => [unit, unit.includes(':') ? unit : `${unit}s`] as const);
  const unit = form.choice('unit', 'Of', choices, usual, 'find:QUERY, or first:NAME..word');
  const index = await library.indexOf(unit, work);
  if (!index?.hasF0) throw new UserError(`There is no ${nounFor(unit)} with F0.`);
  return { unit, index };
}

export function voicedRows(index: ContourIndex): number[] {
  return index.tables.flatMap(({ codes }) => codes).flatMap((code, row) => (code ? [row] : []));
}

export function drawn({ corpus, sources }: ChartContext, contour: Contour): DrawnContour {
  const { path, start, end, label, code, outline } = contour;
  const source = path ? sources.add(`${label} ${code}`.trim(), [contour]) : undefined;
  return { file: path && corpus.nameOf(path), start, end, label, code, shape: outline, source };
}
