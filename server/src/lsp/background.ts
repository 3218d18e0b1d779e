import type { Connection } from 'vscode-languageserver';
import { Cancellation } from '../base/cancel';
import { messageOf } from '../base/errors';
import { inert } from '../base/notification';
import { keepHeapsSmall, optimiseSparingly } from '../host/v8-flags';
import type { Overview } from '../protocol/overview';
import { modelName } from '../protocol/overview';
import type { Analysis } from '../service/analysis';
import type { Publisher } from './publisher';

const REPORT_EVERY_MS = 100;

/** Runs the corpus's analysis behind the requests, with progress and a way to cancel. */
export class Background {
  activity: Overview['activity'];
  wasCancelled = false;
  private cancellation = new Cancellation();
  private latest = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly analysis: Analysis,
    private readonly publisher: Publisher,
  ) {
    keepHeapsSmall(false);
    analysis.followers.push({
      afterSurvey: async () => {
        keepHeapsSmall(true);
        optimiseSparingly();
      },
    });
  }

  /** Starts over, from the cache where nothing has changed. Resolves when this run ends, in whatever way. */
  restart(): Promise<void> {
    this.cancellation.cancel();
    const cancellation = (this.cancellation = new Cancellation());
    this.wasCancelled = false;
    this.latest = this.latest.then(() =>
      cancellation.isCancelled ? undefined : this.runWithProgress(cancellation),
    );
    return this.latest;
  }

  cancel(): void {
    this.wasCancelled = this.activity !== undefined;
    this.cancellation.cancel();
  }

  private async runWithProgress(cancellation: Cancellation): Promise<void> {
    const { connection, publisher, analysis } = this;
    const { corpus } = analysis;
    this.activity = { stage: 'Finding files', done: 0, total: 0 };
    // The work does not wait for the client to accept the progress token.
    const reporter = connection.window.createWorkDoneProgress().then(
      (created) => {
        created.begin('Intona', 0, undefined, true);
        created.token.onCancellationRequested(() => this.cancel());
        return created;
      },
      () => undefined,
    );
    let reportedAt = 0;
    const progress = (stage: string, done: number, total: number): void => {
      const isNewStage = stage !== this.activity?.stage;
      if (cancellation.isCancelled) return;
      this.activity = { stage, done, total };
      if (!isNewStage && Date.now() - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = Date.now();
      const percentage = Math.floor((100 * done) / Math.max(1, total));
      void reporter.then((created) => created?.report(percentage, `${stage} (${done}/${total})`));
      publisher.announce();
    };

    try {
      corpus.rescan();
      analysis.decisions.forget();
      await analysis.run({ cancellation, progress }, { isBackground: true });
      for (const model of analysis.models) connection.console.info(`${modelName(model)}: ${model.detail}`);
    } catch (error) {
      if (!cancellation.isCancelled)
        connection.window.showErrorMessage(inert(`Intona stopped analysing the corpus: ${messageOf(error)}`));
    } finally {
      keepHeapsSmall(false);
      this.activity = undefined;
      void reporter.then((created) => created?.done());
      publisher.announce();
    }
  }
}
