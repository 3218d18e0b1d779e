import type { Figure } from '../../charts/figure';
import { meanPatternChart } from '../../charts/means';
import { phrasePatternChart } from '../../charts/patterns';
import { subjectsIn } from '../models/labelling';
import { meanContours } from '../patterns/contours';
import { phrasePatterns } from '../patterns/phrase';
import type { ChartContext } from './context';
import { tierNames } from './groupings';
import { labelMeans } from './label-means';

const GROUPINGS = {
  tone: { by: 'tone', title: undefined },
  speaker: { by: 'speaker', title: 'Speaker' },
  position: { by: 'position', title: 'Position' },
  before: { by: 'leftTone', title: 'Tone before' },
  after: { by: 'rightTone', title: 'Tone after' },
} as const;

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

async function modelledPhrase(
  { corpus, form, sources, survey, work }: ChartContext,
  phrase: string,
): Promise<Figure> {
  const focus = form.choice('focus', 'Model', [
    ['position', 'position-focused'],
    ['tone', 'tone-focused'],
  ]);
  const variants = await phrasePatterns(corpus, await survey(true), phrase, work, focus);
  const sourced = variants.map(({ name, syllables }) => ({
    name,
    syllables: syllables.map((syllable) => ({
      ...syllable,
      source: sources.addOnce(`Tone ${syllable.tone} at ${syllable.position}`, syllable.examples),
    })),
  }));
  return phrasePatternChart(phrase, sourced, focus);
}

async function means({ corpus, form, sources, survey, work }: ChartContext): Promise<Figure> {
  const choice = form.choice('by', 'Means by', [
    ['tone', 'tone'],
    ['speaker', 'tone and speaker'],
    ['position', 'tone and position'],
    ['before', 'tone and tone before'],
    ['after', 'tone and tone after'],
  ]);
  const { by, title } = GROUPINGS[choice];
  const groups = await meanContours(corpus, await survey(true), by, work);
  const sourced = groups.map((group) => {
    const name = `Tone ${group.tone}${title ? `, ${title.toLowerCase()} ${group.context}` : ''}`;
    return { ...group, label: `Tone ${group.tone}`, source: sources.add(name, group.examples) };
  });
  return meanPatternChart({ patterns: sourced, labelTitle: 'Tone', contextTitle: title, noun: 'syllable' });
}
