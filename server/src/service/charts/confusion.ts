import { confusionChart } from '../../charts/confusion';
import type { Figure } from '../../charts/figure';
import { confusions } from '../patterns/confusion';
import type { ChartContext } from './context';

export default async function confusion(context: ChartContext): Promise<Figure> {
  const { corpus, form, sources, work } = context;
  const survey = await context.survey(true);
  const isJudgedBy = (judge: 'tone' | 'break'): boolean =>
    survey.files.some(({ takes }) => takes.some(({ subjects }) => judge in subjects));
  const usual = isJudgedBy('break') && !isJudgedBy('tone') ? 'break' : 'tone';
  const labels = form.choice(
    'labels',
    'Labels',
    [
      ['tone', 'tones'],
      ['break', 'breaks'],
    ],
    usual,
  );
  const matrices = (await confusions(corpus, survey, labels, work)).map((matrix) => ({
    ...matrix,
    cells: matrix.cells.map((cell) => ({
      ...cell,
      source: sources.add(
        `Labelled ${cell.given}, predicted ${cell.predicted} (${matrix.title})`,
        cell.examples,
      ),
    })),
  }));
  return confusionChart(`Confusions of the ${labels} models`, matrices);
}
