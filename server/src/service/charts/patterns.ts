import type { Figure } from '../../charts/figure';
import { meanPatternChart } from '../../charts/means';
import { phrasePatternChart } from '../../charts/patterns';
import { subjectsIn } from '../models/labelling';
import type { ChartContext } from './context';
import { tierNames } from './groupings';
import { labelMeans } from './label-means';
import { phraseVariants } from './phrase';
import { study } from './study';
import { tasks } from './tasks';
import type { ToneFactor } from './tasks/mean-contours';

/** What the means of tones can be taken by, and its title. */
const FACTORS: Record<ToneFactor, string | undefined> = {
  tone: undefined,
  speaker: 'Speaker',
  position: 'Position',
  before: 'Tone before',
  after: 'Tone after',
};

export default async function patterns(context: ChartContext): Promise<Figure> {
  const { corpus, form } = context;
  const survey = await context.survey(true);
  const hasTones = subjectsIn(survey, 'tone').length > 0;
  const phrase =
    (hasTones || form.options.phrase) && form.text('phrase', 'Phrase', 'zhang1 xing* chen2 # he2 # ma* li4');
  if (phrase) return modelledPhrase(context, phrase);

  const categories = subjectsIn(survey, 'label');
  const wanted = /^\s*tier:(.+)/s.exec(form.options.labels ?? '')?.[1];
  const tiers = tierNames(
    corpus,
    survey.files.flatMap(({ path, unreadable }) => (unreadable ? [] : path)),
    wanted,
  ).filter((name) => name.trim());
  const choices: [string, string][] = [
    ...(hasTones ? [['tone', 'tones'] as [string, string]] : []),
    ...[...new Set([...categories, ...tiers])].map((name): [string, string] => [
      `tier:${name}`,
      `tier ${name}`,
    ]),
    ['own', "the unit's own"],
  ];
  const isUnguided = form.options.unit || (!hasTones && categories.length === 0);
  const labels = form.choice('labels', 'Labels', choices, isUnguided ? 'own' : undefined);
  if (labels === 'tone') return means(context);
  return labelMeans(context, labels === 'own' ? undefined : labels.slice('tier:'.length));
}

async function modelledPhrase(context: ChartContext, phrase: string): Promise<Figure> {
  const focus = context.form.choice('focus', 'Model', [
    ['position', 'position-focused'],
    ['tone', 'tone-focused'],
  ]);
  const trained = await study(context, tasks.patternModel, 'tone', { focus });
  return phrasePatternChart(phrase, phraseVariants(trained, phrase, context.sources), focus);
}

async function means(context: ChartContext): Promise<Figure> {
  const choices = Object.entries(FACTORS).map(
    ([by, title]) => [by as ToneFactor, title ? `tone and ${title.toLowerCase()}` : by] as const,
  );
  const by = context.form.choice('by', 'Means by', choices);
  const title = FACTORS[by];
  const groups = await study(context, tasks.meanContours, 'tone', { by });
  const sourced = groups.map((group) => {
    const name = `Tone ${group.tone}${title ? `, ${title.toLowerCase()} ${group.context}` : ''}`;
    return { ...group, label: `Tone ${group.tone}`, source: context.sources.add(name, group.examples) };
  });
  return meanPatternChart({ patterns: sourced, labelTitle: 'Tone', contextTitle: title, noun: 'syllable' });
}
