import type { Figure } from '../../charts/figure';
import { meanPatternChart, phrasePatternChart } from '../../charts/patterns';
import { meanContours } from '../patterns/contours';
import { phrasePatterns } from '../patterns/phrase';
import type { ChartContext } from './context';

const GROUPINGS = {
  tone: { by: 'tone', title: undefined },
  position: { by: 'position', title: 'Position' },
  before: { by: 'leftTone', title: 'Tone before' },
  after: { by: 'rightTone', title: 'Tone after' },
} as const;

export default function patterns(context: ChartContext): Promise<Figure> {
  const phrase = context.form.text('phrase', 'Phrase', 'zhang1 xing* chen2 # he2 # ma* li4');
  return phrase ? modelledPhrase(context, phrase) : means(context);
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
    ['position', 'tone and position'],
    ['before', 'tone and tone before'],
    ['after', 'tone and tone after'],
  ]);
  const { by, title } = GROUPINGS[choice];
  const groups = await meanContours(corpus, await survey(true), by, work);
  const sourced = groups.map((group) => {
    const name = `Tone ${group.tone}${title ? `, ${title.toLowerCase()} ${group.context}` : ''}`;
    return { ...group, source: sources.add(name, group.examples) };
  });
  return meanPatternChart(sourced, title);
}
