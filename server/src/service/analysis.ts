import { sum } from '../base/numbers';
import type { Work } from '../base/work';
import type { Annotation } from '../corpus/annotation';
import type { Corpus } from '../corpus/corpus';
import { Inventory } from '../corpus/inventory';
import { inBatches, type Lane } from '../corpus/jobs';
import type { Finding } from '../protocol/finding';
import type { ModelState } from '../protocol/overview';
import { corpusRules } from '../rules';
import { runRules } from './check/findings';
import { findMissingSound } from './check/sound';
import { checkSetUp, type TextCheck, unreadable } from './check/text';
import { checkCompanions } from './companions/check';
import type { TrainedJudge } from './models/flags';
import type { Survey } from './models/survey';
import { Results } from './results';
import { Decisions } from './review/decisions';
import { tasks } from './check/tasks';

/** Up to this many bytes of grids, workers take longer to warm up than they save. The compiler wants a core too. */
const INLINE_BYTES = { twoCores: 80_000_000, more: 15_000_000 };
/** The size of a corpus is estimated from this many of its grids. */
const SIZED_FILES = 50;

/**
 * What is known of a corpus, built up in three stages: `checkText`, `listen` and `judge`. The command line runs them
 * once. The language server also follows single files through Rechecker.
 */
export class Analysis {
  readonly inventory = new Inventory();
  readonly decisions: Decisions;
  readonly results: Results;
  /** Files whose findings are newer than a running stage's: the stages leave them alone. */
  readonly fresher = new Set<string>();
  survey?: Survey;
  private readonly hearings = new Map<string, { state: ModelState; trained?: TrainedJudge }>();
  private checkedPaths: readonly string[] = [];

  constructor(
    readonly corpus: Corpus,
    onChange: (path: string) => void = () => undefined,
  ) {
    this.decisions = new Decisions(corpus);
    this.results = new Results(corpus.companions, (flag) => this.decisions.isKept(flag.finding), onChange);
  }

  get models(): ModelState[] {
    return [...this.hearings.values()].map(({ state }) => state);
  }

  get trainedJudges(): TrainedJudge[] {
    return [...this.hearings.values()].flatMap(({ trained }) => trained ?? []);
  }

  /** Runs the rules that need neither audio nor a model. */
  async checkText(work: Work, lane = this.cheapestLane()): Promise<void> {
    const { corpus } = this;
    const files = corpus.files.grid.map((path) => ({
      path,
      config: corpus.config(path),
      passage: corpus.companions.passageOf(path)?.text,
    }));
    const present = new Set([...corpus.files.grid, ...corpus.files.melody]);
    for (const path of this.checkedPaths) if (!present.has(path) && !corpus.isOpen(path)) this.forget(path);
    this.checkedPaths = [...present];

    await inBatches<(typeof files)[number], unknown>(corpus.jobs, files, work, {
      stage: 'Checking grids',
      batchSize: 500,
      run: async (batch) => {
        const checks = await corpus.jobs.run(tasks.checkText, batch, work.cancellation, lane);
        batch.forEach(({ path }, index) => {
          if (this.fresher.has(path)) return;
          this.setText(path, checks[index]);
          this.results.set(path, 'passage', checks[index].inPassage ?? []);
        });
        return [];
      },
      recover: ({ path, config }, error) => this.setText(path, unreadable(path, config, error)),
    });
    for (const path of corpus.files.melody) {
      const findings = await (await import('./melody/check')).checkMelodyFile(corpus, path);
      work.cancellation.check();
      if (!this.fresher.has(path)) this.results.set(path, 'text', findings);
    }
    this.checkAcrossFiles();
    await this.checkCompanions();
    this.checkSetUp();
  }

  /** Analyses the sound of every file, and runs the rules that need it. */
  async listen(work: Work): Promise<Survey> {
    const { surveyCorpus } = await import('./models/survey');
    this.checkPairing();
    const survey = await surveyCorpus(this.corpus, work, true);
    this.survey = survey;
    const findings = survey.files.map((file) => file.findings);
    for (const path of this.corpus.files.melody) {
      findings.push(await (await import('./melody/check')).checkMelodySound(this.corpus, path, work));
    }
    this.results.setAll('sound', findings.flat(), this.fresher);
    return survey;
  }

  /** Trains the models and flags suspect labels; with `top`, each rule's strongest, whatever the threshold. */
  async judge(
    survey: Survey,
    work: Work,
    options: { top?: number; onModel?: () => void } = {},
  ): Promise<void> {
    const { judgeCorpus } = await import('./models/judging');
    const top =
      options.top === undefined ? undefined : options.top + this.decisions.audit(this.checkedPaths).count;
    const heard = new Set<string>();
    await judgeCorpus(this.corpus, survey, work, top, ({ state, trained, flags, failures }) => {
      const key = `${state.rule}/${state.family}/${state.subject}`;
      heard.add(key);
      // While a model is retrained, the one before it goes on judging.
      const isTraining = state.status === 'training';
      this.hearings.set(key, { state, trained: isTraining ? this.hearings.get(key)?.trained : trained });
      if (isTraining) return;
      this.results.setAll(`model:${key}`, [...this.results.adopt(flags), ...failures], this.fresher);
      if (trained) options.onModel?.();
    });
    for (const key of [...this.hearings.keys()].filter((known) => !heard.has(known))) {
      this.hearings.delete(key);
      this.results.setAll(`model:${key}`, []);
    }
  }

  /** After a cancelled or failed run, no model is still training. */
  settleModels(): void {
    for (const hearing of this.hearings.values()) {
      if (hearing.state.status !== 'training') continue;
      hearing.state = {
        ...hearing.state,
        status: hearing.trained ? 'ready' : 'waiting',
        detail: 'Training was cancelled',
      };
    }
  }

  /** Every finding, by file and position. */
  findings(): Finding[] {
    return this.results.paths.flatMap((path) => this.results.of(path));
  }

  setText(path: string, { findings, summary }: TextCheck): void {
    if (summary && this.corpus.contains(path)) this.inventory.set(path, summary);
    else this.inventory.delete(path);
    this.results.set(path, 'text', findings);
  }

  forget(path: string): void {
    this.inventory.delete(path);
    this.results.clear(path);
  }

  /** The rules that compare a file with the rest of the corpus. */
  compareWithCorpus(annotation: Annotation): Finding[] {
    return runRules(corpusRules, annotation.with({ inventory: this.inventory }));
  }

  checkAcrossFiles(): void {
    const findings = this.inventory.outliers().flatMap((path) => {
      try {
        return this.compareWithCorpus(this.corpus.annotation(path));
      } catch (error) {
        return unreadable(path, this.corpus.config(path), error).findings;
      }
    });
    this.results.setAll('corpus', findings);
  }

  async checkCompanions(): Promise<void> {
    this.results.setAll('companions', await checkCompanions(this.corpus));
  }

  checkPairing(): void {
    this.results.setAll('pairing', findMissingSound(this.corpus.entries()));
  }

  checkSetUp(): void {
    this.results.setAll('set-up', [
      ...this.decisions.audit(this.checkedPaths).faults,
      ...checkSetUp(this.corpus),
    ]);
  }

  private cheapestLane(): Lane {
    const { files, workspace, jobs } = this.corpus;
    const step = Math.ceil(files.grid.length / SIZED_FILES);
    const sized = files.grid.filter((_, index) => index % step === 0);
    const bytes = step * sum(sized.map((path) => workspace.stat(path)?.size ?? 0));
    const isSmall = bytes <= (jobs.width <= 2 ? INLINE_BYTES.twoCores : INLINE_BYTES.more);
    return files.grid.length === 1 || isSmall ? 'inline' : 'background';
  }
}
