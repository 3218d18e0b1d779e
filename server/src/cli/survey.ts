import { countOf } from '../base/units';
import type { Work } from '../base/work';
import type { Corpus } from '../corpus/corpus';
import { type Entry, hasSound } from '../corpus/entry';
import { unusableAudio } from '../rules/file-faults';
import { hasSubject, isOfOtherFamily, type Material, type Survey, troublesOf } from '../service/models';
import { displayPath, remark } from './output';
import { type CorpusOptions, requireGrids, withCorpus } from './session';
import { Analysis, workloadOf } from '../service/analysis';

/** `withCorpus` for the commands that use the models: the sound is analysed first. */
export function withSurvey<T>(
  paths: readonly string[],
  options: CorpusOptions,
  use: (corpus: Corpus, survey: Survey, work: Work) => Promise<T>,
): Promise<T> {
  return withCorpus(paths, options, async (corpus, work) => {
    requireGrids(corpus);
    return use(corpus, await surveyForModels(corpus, work), work);
  });
}

/** Names every file that the survey could not use in full, so that none is left out silently. */
export async function surveyForModels(corpus: Corpus, work: Work): Promise<Survey> {
  corpus.jobs.expect(workloadOf(corpus, true));
  const survey = await new Analysis(corpus).survey(work, true);
  for (const file of survey.files) {
    for (const cause of troublesOf(file)) remark(`${displayPath(file.path)}: ${cause}`);
    if (file.unreadable || file.fault || file.findings.some(({ rule }) => rule === unusableAudio.id))
      process.exitCode ||= 1;
  }
  return survey;
}

/** One line for any number of files: "2 files (a.TextGrid, b.TextGrid): ...". */
export function remarkOnFiles(files: readonly { path: string }[], text: string): void {
  if (files.length === 0) return;
  const names = files.slice(0, 3).map(({ path }) => displayPath(path));
  if (files.length > names.length) names.push('...');
  remark(`${countOf(files.length, 'file')} (${names.join(', ')}): ${text}`);
}

export function remarkOnSilence(entries: readonly Entry[]): void {
  remarkOnFiles(
    entries.filter((entry) => !hasSound(entry)),
    'no recording or F0 file was found, so only text and timing count.',
  );
}

/** Says which files a labeller learnt nothing from, and what stood in for missing labels. */
export function remarkOnMaterial(survey: Survey, material: Material): void {
  const { name, subject, family, entries } = material;
  const labelled = new Set(
    survey.files.filter(({ takes }) => takes.some((take) => hasSubject(take, material))),
  );
  if (labelled.size > 0) {
    remarkOnFiles(
      survey.files.filter((file) => !labelled.has(file)),
      `left out, for want of ${subject || name} labels.`,
    );
  } else if (name === 'break')
    remark('No file marks breaks, so the ends of words and pauses stood in for them.');
  remarkOnFiles(
    [...labelled].filter((file) => isOfOtherFamily(file, family)),
    'left out, as the others are in another language.',
  );
  remarkOnSilence(entries);
}
