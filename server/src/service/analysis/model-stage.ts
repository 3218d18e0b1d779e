import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { ModelState } from '../../protocol/overview';
import type { TrainedJudge } from '../models/flags';
import type { FileSurvey } from '../models/file-survey';
import type { JudgingOptions } from '../models/judging';
import type { Survey } from '../models/survey';
import type { Pass } from './pass';
import type { Results } from './results';

/** The models that the corpus has trained, and the labels that they suspect. */
export class ModelStage {
  private readonly models = new Map<string, { state: ModelState; trained?: TrainedJudge }>();
  /** The kinds of label that the corpus had when it was last trained on. */
  private kinds = new Set<string>();

  constructor(
    private readonly corpus: Corpus,
    private readonly results: Results,
  ) {}

  get states(): ModelState[] {
    return [...this.models.values()].map(({ state }) => state);
  }

  get trainedJudges(): TrainedJudge[] {
    return [...this.models.values()].flatMap(({ trained }) => trained ?? []);
  }

  /** Trains the models and flags suspect labels; with `top`, each rule's strongest, whatever the threshold. */
  async ofCorpus(survey: Survey, pass: Pass, options: JudgingOptions): Promise<void> {
    const { corpus, models, results } = this;
    const { judgeCorpus } = await import('../models/judging');
    const unused = new Set(models.keys());
    // The corpus is judged as it was on disk. Files that differ from that are judged on their own.
    const judgeTheOthers = (): void =>
      corpus.revisions.changedSince(pass.revision).forEach((path) => corpus.revisions.touch(path));
    this.kinds = new Set(survey.files.flatMap(kindsOf));
    try {
      await judgeCorpus(corpus, survey, pass, options, ({ state, trained, flags, failures }) => {
        const key = `${state.rule}/${state.family}/${state.subject}`;
        const before = models.get(key)?.trained;
        unused.delete(key);
        // While a model is retrained, the one before it goes on judging.
        if (state.status === 'training') return void models.set(key, { state, trained: before });
        models.set(key, { state, trained });
        results.setAll(`model:${key}`, [...flags, ...failures], pass.revision);
        if (trained ?? before) judgeTheOthers();
      });
    } finally {
      for (const model of models.values()) {
        if (model.state.status !== 'training') continue;
        const status = model.trained ? 'ready' : 'waiting';
        model.state = { ...model.state, status, detail: 'Training was cancelled' };
      }
    }
    for (const key of unused) {
      models.delete(key);
      results.setAll(`model:${key}`, []);
    }
    if (unused.size > 0) judgeTheOthers();
  }

  /** Judges one file with the models as they are. */
  async ofGrid(annotation: Annotation, pass: Pass): Promise<void> {
    if (this.trainedJudges.length === 0) return;
    const { formOpinion } = await import('../models/opinion');
    const { flags, failures } = await formOpinion(
      this.corpus,
      annotation,
      this.trainedJudges,
      pass.cancellation,
    );
    this.results.set(annotation.path, 'model:file', [...flags, ...failures], pass.revision);
  }

  /** Whether a file has a kind of label that no file had at the last training. */
  hasNewKind(file: FileSurvey): boolean {
    return kindsOf(file).some((kind) => !this.kinds.has(kind));
  }
}

function kindsOf({ takes }: FileSurvey): string[] {
  return takes.flatMap(({ subjects, family }) =>
    Object.entries(subjects).flatMap(([judge, own]) => own.map((subject) => `${judge}/${family}/${subject}`)),
  );
}
