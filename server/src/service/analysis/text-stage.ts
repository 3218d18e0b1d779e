import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { Inventory } from '../../corpus/inventory';
import { inBatches } from '../../corpus/jobs';
import type { Finding } from '../../protocol/finding';
import { corpusRules } from '../../rules';
import { runRules } from '../check/findings';
import { tasks } from '../check/tasks';
import { checkGrid, type TextCheck, unreadable } from '../check/text';
import type { Pass } from './pass';
import type { Results } from './results';

/** The rules that need neither sound nor a model: on each file, and then on how it differs from the others. */
export class TextStage {
  constructor(
    private readonly corpus: Corpus,
    private readonly results: Results,
    private readonly inventory: Inventory,
  ) {}

  async ofCorpus(pass: Pass): Promise<void> {
    const { corpus } = this;
    const files = corpus.files.grid.map((path) => ({
      path,
      config: corpus.config(path),
      passage: corpus.companions.passageOf(path)?.text,
    }));
    await inBatches<(typeof files)[number], unknown>(corpus.jobs, files, pass, {
      stage: 'Checking grids',
      batchSize: 500,
      run: async (batch) => {
        const checks = await corpus.jobs.run(tasks.checkText, batch, pass.cancellation);
        return batch.map(({ path }, index) => this.record(path, checks[index], pass));
      },
      recover: ({ path, config }, error) => this.record(path, unreadable(path, config, error), pass),
    });
    for (const path of corpus.files.melody) await this.ofFile(path, pass);
    this.compareAll();
  }

  /** Gives the grid, if the file is one and can be read. */
  async ofFile(path: string, pass: Pass): Promise<Annotation | undefined> {
    const { corpus } = this;
    pass.cancellation.check();
    if (corpus.isMelody(path)) {
      const { checkMelodyFile } = await import('../melody/check');
      return void this.record(path, { findings: await checkMelodyFile(corpus, path) }, pass);
    }
    try {
      const annotation = corpus.annotation(path);
      const passage = corpus.companions.passageOf(path)?.text;
      this.record(path, await corpus.queries.ask(checkGrid, annotation, passage), pass);
      if (corpus.contains(path)) this.results.set(path, 'comparison', this.compare(path), pass.revision);
      return annotation;
    } catch (error) {
      return void this.record(path, unreadable(path, corpus.config(path), error), pass);
    }
  }

  /** A change to one file can make a label or a tier name in another rare. */
  compareAll(): void {
    const findings = this.inventory.outliers().flatMap((path) => this.compare(path));
    this.results.setAll('comparison', findings);
    this.results.announceLabelled();
  }

  private compare(path: string): Finding[] {
    try {
      return runRules(corpusRules, this.corpus.annotation(path).with({ inventory: this.inventory }));
    } catch (error) {
      return unreadable(path, this.corpus.config(path), error).findings;
    }
  }

  private record(path: string, { findings, summary }: TextCheck, { revision }: Pass): void {
    if (!this.corpus.revisions.isUnchangedSince(revision, path)) return;
    if (summary && this.corpus.contains(path)) this.inventory.set(path, summary);
    else this.inventory.delete(path);
    this.results.set(path, 'text', findings, revision);
  }
}
