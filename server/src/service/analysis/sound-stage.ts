import { attempt } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import type { FileSurvey } from '../models/file-survey';
import type { Survey } from '../models/survey';
import type { Pass } from './pass';
import type { Results } from './results';

const LONG_RECORDING_SEC = 600;

/** What each file holds, its speakers' voices, and the rules that need its sound. */
export class SoundStage {
  /** Every grid of the corpus as it is now, once the corpus has been surveyed. */
  readonly files = new Map<string, { readonly entry: Entry; readonly file: FileSurvey }>();
  private latest?: Survey;

  constructor(
    private readonly corpus: Corpus,
    private readonly results: Results,
  ) {
    corpus.voicesOf = (path) => this.latest?.voices.get(path);
  }

  /** The corpus as it is on disk. Takes are normalised by the voices of the survey that began last. */
  async survey(work: Work, forModels: boolean): Promise<Survey> {
    const survey = await (await import('../models/survey')).surveyCorpus(this.corpus, work, forModels);
    if (survey.revision > (this.latest?.revision ?? 0)) this.latest = survey;
    return survey;
  }

  async ofCorpus(pass: Pass): Promise<Survey> {
    const { corpus } = this;
    // An open file's recording is on its way into the cache, and a long one should not be analysed twice at once.
    for (const path of corpus.openPaths) {
      const annotation = corpus.isMelody(path) ? undefined : attempt(() => corpus.annotation(path));
      if (annotation && annotation.grid.end > LONG_RECORDING_SEC) await corpus.sound(annotation);
    }
    const survey = await this.survey(pass, true);
    survey.files.forEach((file, index) => this.record(survey.entries[index], file, pass));
    for (const path of corpus.files.melody) await this.ofMelody(path, pass);
    return survey;
  }

  async ofGrid(annotation: Annotation, pass: Pass): Promise<void> {
    const { corpus } = this;
    const { surveyFile } = await import('../models/file-survey');
    const [sound, takes] = [await corpus.sound(annotation), await corpus.takes(annotation)];
    pass.cancellation.check();
    this.record(corpus.entry(annotation.path), await surveyFile({ annotation, sound, takes }, true), pass);
  }

  async ofMelody(path: string, pass: Pass): Promise<void> {
    const findings = await (await import('../melody/check')).checkMelodySound(this.corpus, path, pass);
    this.results.set(path, 'sound', findings, pass.revision);
  }

  private record(entry: Entry, file: FileSurvey, { revision }: Pass): void {
    if (!this.corpus.revisions.isUnchangedSince(revision, entry.path)) return;
    if (this.corpus.contains(entry.path)) this.files.set(entry.path, { entry, file });
    this.results.set(entry.path, 'sound', file.findings, revision);
  }
}
