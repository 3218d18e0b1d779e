import type { Work } from '../base/work';
import type { Corpus } from '../corpus/corpus';
import { type Survey, surveyCorpus } from '../service/models/survey';
import { displayPath, remark } from './output';
import { type CorpusOptions, requireGrids, withCorpus } from './session';

/** `withCorpus` for the commands that use the models: the sound is analysed first. */
export function withSurvey<T>(
  paths: readonly string[],
  options: CorpusOptions,
  use: (corpus: Corpus, survey: Survey, work: Work) => Promise<T>,
): Promise<T> {
  return withCorpus(paths, options, async (corpus, work) => {
    requireGrids(corpus);
    const survey = await surveyCorpus(corpus, work, true);
    remarkOnSurvey(survey);
    return use(corpus, survey, work);
  });
}

/** Names every file that a survey could not use in full, so that none is left out silently. */
export function remarkOnSurvey(survey: Survey): void {
  for (const { path, unreadable, findings } of survey.files) {
    const causes = [
      ...(unreadable ? [`left out: ${unreadable}`] : []),
      ...findings.map(({ message }) => message),
    ];
    for (const cause of causes) remark(`${displayPath(path)}: ${cause}`);
  }
}
