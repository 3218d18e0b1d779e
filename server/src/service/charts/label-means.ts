import { byFrequency, groupBy, thinned } from '../../base/collections';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Figure } from '../../charts/figure';
import { meanPatternChart, MOST_LINES, MOST_PANELS } from '../../charts/means';
import { spreadOf } from '../../charts/spread';
import { nounFor } from '../../melody/units';
import type { Unit } from '../../protocol/melody';
import type { ChartContext } from './context';
import { chosenIndex, voicedRows } from './contours';
import { namedAsIs } from './form';
import { MAX_EXAMPLES } from './examples';
import { byTier, groupingsOf } from './groupings';

/** The mean contour of each label: of `tier`, by default over its own items, or without it of the unit itself. */
export async function labelMeans(context: ChartContext, tier?: string): Promise<Figure> {
  const { corpus, form, sources } = context;
  const ownUnit: Unit | undefined = tier === undefined ? undefined : `tier:${tier.trim()}`;
  const { unit, index } = await chosenIndex(context, ownUnit);
  const noun = nounFor(unit);
  const contours = voicedRows(index).map((row) => index.contour(row));
  const groupings = groupingsOf(corpus, contours, form.options.by === 'none' ? undefined : form.options.by);
  const by = form.choice('by', 'By', namedAsIs(['none', ...groupings.keys()]));
  const contextOf = groupings.get(by);
  const labelOf = tier === undefined || unit === ownUnit ? undefined : byTier(corpus, tier);

  const labelled = contours.flatMap((contour) => {
    const label = (labelOf?.(contour) ?? contour.label).trim().normalize();
    const other = contextOf ? contextOf(contour).trim().normalize() || '(empty)' : '';
    return label ? { contour, label, context: other } : [];
  });
  if (labelled.length === 0) throw new UserError(`No ${noun} with F0 has such a label.`);
  const labels = byFrequency(labelled.map(({ label }) => label));
  const contexts = byFrequency(labelled.map((own) => own.context));
  const [shownLabels, shownContexts] = [labels.slice(0, MOST_LINES), contexts.slice(0, MOST_PANELS)];
  const shown = labelled.filter(
    (own) => shownLabels.includes(own.label) && shownContexts.includes(own.context),
  );
  const omissions = [
    [index.size - contours.length, 'without F0'],
    [contours.length - labelled.length, 'without a label'],
    [
      labelled.length - shown.length,
      `outside the ${MOST_LINES} commonest labels${contexts.length > MOST_PANELS ? ` and ${MOST_PANELS} commonest groups` : ''}`,
    ],
  ] as const;
  const leftOut = omissions.flatMap(([count, cause]) =>
    count > 0 ? `${countOf(count, noun)} ${cause}` : [],
  );

  const groups = [...groupBy(shown, (own) => `${own.label}\n${own.context}`)].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  const patterns = groups.map(([, members]) => {
    const [{ label, context: other }] = members;
    const own = members.map(({ contour }) => contour);
    const examples = thinned(own, MAX_EXAMPLES);
    const source = sources.add(other ? `${label}, ${by} ${other}` : label, examples);
    return { label, context: other, ...spreadOf(own.map(({ outline }) => outline)), source };
  });
  return meanPatternChart({
    patterns,
    labelTitle: tier ?? /^tier:(.+)/s.exec(unit)?.[1] ?? 'label',
    contextTitle: contextOf && by,
    noun,
    notes: leftOut.length > 0 ? [`Left out: ${leftOut.join('; ')}.`] : [],
  });
}
