import { setTimeout as sleep } from 'node:timers/promises';
import type { Cancellation } from '../../base/cancel';
import { messageOf } from '../../base/errors';
import { quietWork, type Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { Inventory } from '../../corpus/inventory';
import type { Finding } from '../../protocol/finding';
import type { ModelState } from '../../protocol/overview';
import { analysisFailed } from '../../rules/file-faults';
import { fileFinding } from '../check/findings';
import { checkPairing } from '../check/pairing';
import { checkSetUp } from '../check/text';
import { checkCompanions } from '../companions/check';
import type { TrainedJudge } from '../models/flags';
import type { Survey } from '../models/survey';
import { Decisions } from '../review/decisions';
import { ModelStage } from './model-stage';
import type { Pass } from './pass';
import { Results } from './results';
import { SoundStage } from './sound-stage';
import { TextStage } from './text-stage';
import { workloadOf } from './workload';

/** Sound and models wait until typing has paused for 1 ms for this many characters: 0.2 s in an hour-long grid. */
const CHARACTERS_PER_MS = 20_000;
const MELODY_PAUSE_MS = 40;

/** Something else that is kept current with the corpus, such as an index. It works beside the later stages. */
interface Follower {
  afterText?(work: Work): Promise<void>;
  afterSurvey?(survey: Survey, work: Work): Promise<unknown>;
  /** Also for a file that has gone. */
  afterFile?(path: string, work: Work): Promise<void> | undefined;
}

interface RunOptions {
  /** Gives each model's strongest flags, whatever its threshold. */
  readonly top?: number;
  /** For a run behind an editor, which leaves it this thread and most of the memory. */
  readonly isBackground?: boolean;
}

/**
 * What is known of a corpus, from three stages: text, sound and models. `run` takes all files through them, in
 * workers. A file that changes goes through the same stages on its own. Both may go on at once, since each result
 * carries the revision that it was found at.
 */
export class Analysis {
  /** Without it, only the text is checked. */
  listens = true;
  readonly followers: Follower[] = [];
  readonly inventory = new Inventory();
  readonly decisions: Decisions;
  readonly results: Results;
  readonly textStage: TextStage;
  readonly soundStage: SoundStage;
  readonly modelStage: ModelStage;
  /** The files that are being checked on their own. */
  private readonly checks = new Map<string, { cancellation: Cancellation; judged: Promise<void> }>();
  private readonly due = new Set<string>();
  private checkedPaths: readonly string[] = [];

  /** @param onChange Hears of each file whose findings may differ. Without it, a changed file waits for the next run. */
  constructor(
    readonly corpus: Corpus,
    onChange?: (path: string) => void,
  ) {
    this.decisions = new Decisions(corpus);
    this.results = new Results(
      corpus,
      this.inventory,
      (flag) => this.decisions.isKept(flag.finding),
      onChange,
    );
    this.textStage = new TextStage(corpus, this.results, this.inventory);
    this.soundStage = new SoundStage(corpus, this.results);
    this.modelStage = new ModelStage(corpus, this.results);
    corpus.revisions.onChange = (path) => {
      this.results.drop(path);
      if (onChange) this.schedule(path);
    };
  }

  get models(): ModelState[] {
    return this.modelStage.states;
  }

  get trainedJudges(): TrainedJudge[] {
    return this.modelStage.trainedJudges;
  }

  /** Every finding, by file and position. */
  findings(): Finding[] {
    return this.results.paths.flatMap((path) => this.results.of(path));
  }

  async run(work: Work, { top, isBackground }: RunOptions = {}): Promise<void> {
    const { corpus, followers } = this;
    if (!isBackground) corpus.jobs.expect(workloadOf(corpus, this.listens));
    const pass = { ...work, revision: corpus.revisions.startOver() };
    // Workers read the disk, so an editor's text is newer. And whoever waits for a file's own check still gets it.
    for (const path of new Set([...corpus.openPaths, ...this.checks.keys()])) corpus.revisions.touch(path);
    const present = new Set([...corpus.files.grid, ...corpus.files.melody]);
    for (const path of this.checkedPaths) if (!present.has(path) && !corpus.isOpen(path)) this.forget(path);
    this.checkedPaths = [...present];
    // This run judges them anew.
    for (const source of ['model:file', 'failure'] as const) this.results.setAll(source, [], pass.revision);

    await this.textStage.ofCorpus(pass);
    await this.checkCompanions();
    this.checkPairing();
    this.checkSetUp();
    const listenAndJudge = async (): Promise<void> => {
      const survey = await this.soundStage.ofCorpus(pass);
      // More are asked for, to make up for the flags that people have dismissed.
      const asked = top === undefined ? undefined : top + this.decisions.audit(this.checkedPaths).count;
      await settle([
        this.modelStage.ofCorpus(survey, pass, {
          top: asked,
          isBackground,
          decisions: this.decisions.of(this.checkedPaths),
        }),
        ...followers.map((follower) => follower.afterSurvey?.(survey, pass)),
      ]);
    };
    await settle([
      ...followers.map((follower) => follower.afterText?.(pass)),
      this.listens ? listenAndJudge() : undefined,
    ]);
  }

  /** What the files on disk hold, for work that needs no findings. From then on, takes have their speakers' voices. */
  survey(work: Work, forModels: boolean): Promise<Survey> {
    return this.soundStage.survey(work, forModels);
  }

  /** Whether a file has changed, and its text is yet to be checked. */
  isDue(path: string): boolean {
    return this.due.has(path);
  }

  /** Checks a file as it is now. Ends when its findings are current, even if it changes again meanwhile. */
  async recheck(path: string): Promise<void> {
    this.corpus.revisions.touch(path);
    for (let awaited, check; (check = this.checks.get(path)) && check !== awaited; awaited = check)
      await check.judged;
  }

  /** Ends when the flags are whole: a file that is opened, changed, saved or closed has none until it is judged again. */
  async whenJudged(): Promise<void> {
    const awaited = new Set<Promise<void>>();
    while (this.models.some(({ status }) => status === 'ready')) {
      const running = [...this.checks.values()].flatMap(({ judged }) => (awaited.has(judged) ? [] : judged));
      if (running.length === 0) return;
      for (const judged of running) awaited.add(judged);
      await Promise.all(running);
    }
  }

  async checkCompanions(): Promise<void> {
    const revision = this.corpus.revisions.next();
    this.results.setAll('companions', await checkCompanions(this.corpus), revision);
  }

  checkPairing(): void {
    this.results.setAll('pairing', checkPairing(this.corpus, this.listens));
  }

  checkSetUp(): void {
    const { faults } = this.decisions.audit(this.checkedPaths);
    this.results.setAll('set-up', [...faults, ...checkSetUp(this.corpus)]);
  }

  private schedule(path: string): void {
    const { corpus, checks } = this;
    checks.get(path)?.cancellation.cancel();
    const pass = { ...quietWork(), revision: corpus.revisions.current };
    const reportFailure = (error: unknown): void => {
      if (pass.cancellation.isCancelled) return;
      const message = `The file could not be analysed: ${messageOf(error)}`;
      this.results.set(
        path,
        'failure',
        fileFinding(path, analysisFailed, message, corpus.config(path)),
        pass.revision,
      );
    };
    this.due.add(path);
    // The changes that are already on their way arrive first.
    const judged = sleep(0)
      .then(() => this.checkFile(path, pass))
      .catch(reportFailure);
    checks.set(path, { cancellation: pass.cancellation, judged });
    void judged
      .then(() => settle(this.followers.map((follower) => follower.afterFile?.(path, pass))))
      .catch(reportFailure)
      .finally(() => pass.cancellation.isCancelled || checks.delete(path));
  }

  private async checkFile(path: string, pass: Pass): Promise<void> {
    const { corpus, results } = this;
    pass.cancellation.check();
    const isPresent = corpus.has(path);
    if (!isPresent) this.forget(path);
    const annotation = isPresent ? await this.textStage.ofFile(path, pass) : undefined;
    pass.cancellation.check();
    this.due.delete(path);
    results.announce(path);
    if (!isPresent || !this.listens) return;

    await sleep(annotation ? annotation.text.length / CHARACTERS_PER_MS : MELODY_PAUSE_MS);
    pass.cancellation.check();
    if (corpus.isMelody(path)) await this.soundStage.ofMelody(path, pass);
    if (!annotation) return;
    await this.soundStage.ofGrid(annotation, pass);
    await this.modelStage.ofGrid(annotation, pass);
    results.announce(path);
  }

  private forget(path: string): void {
    this.inventory.delete(path);
    this.soundStage.files.delete(path);
    this.results.drop(path);
  }
}

/** Waits for all, so that nothing outlives its pass, and then throws the first failure. */
async function settle(stages: (Promise<unknown> | undefined)[]): Promise<void> {
  for (const outcome of await Promise.allSettled(stages.filter((stage) => stage !== undefined)))
    if (outcome.status === 'rejected') throw outcome.reason;
}
