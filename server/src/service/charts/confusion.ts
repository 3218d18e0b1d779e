import { UserError } from '../../base/errors';
import { confusionChart } from '../../charts/confusion';
import type { Figure } from '../../charts/figure';
import { LABELLERS } from '../../judges/registry';
import { subjectsIn } from '../models/labelling';
import type { ChartContext } from './context';
import { study } from './study';
import { tasks } from './tasks';

/** Where a corpus has several kinds of label, the first of these that can be learnt is shown. */
const PREFERRED = ['tone', 'break', 'label'];

export default async function confusion(context: ChartContext): Promise<Figure> {
  const { form, sources } = context;
  const survey = await context.survey(true);
  const rankOf = (name: string): number =>
    PREFERRED.includes(name) ? PREFERRED.indexOf(name) : PREFERRED.length;
  const kinds = LABELLERS.toSorted((a, b) => rankOf(a.name) - rankOf(b.name)).flatMap(
    ({ name, title, isPerTier }) => {
      const subjects = subjectsIn(survey, name);
      return (isPerTier ? subjects : ['']).map((subject) => ({
        name,
        subject,
        value: isPerTier ? `tier:${subject}` : name,
        title: isPerTier ? `tier ${subject}` : title.toLowerCase(),
        isPresent: subjects.length > 0,
      }));
    },
  );
  const choices = kinds.map(({ value, title }) => [value, title] as const);
  const choose = (fallback: string): string => form.choice('labels', 'Labels', choices, fallback);

  const asked = form.options.labels?.trim() ? choose('') : undefined;
  const present = kinds.filter(({ value, isPresent }) => (asked ? value === asked : isPresent));
  let refusal: unknown;
  for (const { name, subject, value } of present.length > 0 ? present : kinds.slice(0, 1)) {
    try {
      const matrices = (await study(context, tasks.confusions, name, {}, subject)).map((matrix) => ({
        ...matrix,
        cells: matrix.cells.map((cell) => ({
          ...cell,
          source: sources.add(
            `Labelled ${cell.given}, predicted ${cell.predicted} (${matrix.title})`,
            cell.examples,
          ),
        })),
      }));
      if (!asked) choose(value);
      return confusionChart(
        subject ? `Confusions on the tier ${subject}` : `Confusions of the ${name} models`,
        matrices,
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}
