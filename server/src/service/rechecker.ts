import { setTimeout as sleep } from 'node:timers/promises';
import { Cancellation, Cancelled } from '../base/cancel';
import { messageOf } from '../base/errors';
import { quietWork } from '../base/work';
import type { Annotation } from '../corpus/annotation';
import { analysisFailed } from '../rules/file-faults';
import type { Analysis } from './analysis';
import { fileFinding } from './check/findings';
import { checkSound } from './check/sound';
import { checkText, unreadable } from './check/text';
import { checkPassage } from './companions/check';
import { formOpinion, type Opinion } from './models/opinion';
import { tasks } from './models/tasks';

/** A grid up to this long (a few sentences) is judged between two keystrokes. Longer ones go to a worker. */
const SHORT_LENGTH = 60_000;
const SHORT_SEC = 60;
/** A long grid is judged once typing has paused for this many milliseconds, plus one for every 20 kB. */
const TYPING_PAUSE_MS = 40;

/** Checks single files again as they change, with the models as they are. */
export class Rechecker {
  /** Without it, only the text is checked. */
  listens = true;
  private readonly running = new Map<string, Cancellation>();
  private readonly latest = new Map<string, Promise<void>>();
  private readonly opinions = new WeakMap<Annotation, Opinion>();

  private readonly due = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly analysis: Analysis,
    /** Hears of each file whose text was checked, and again when the models have judged it. */
    private readonly onChecked: (path: string) => void,
  ) {}

  /** Checks a file once the changes that are already on their way have arrived. */
  schedule(path: string): void {
    if (!this.due.has(path))
      this.due.set(
        path,
        setTimeout(() => void this.recheck(path)),
      );
  }

  isDue(path: string): boolean {
    return this.due.has(path);
  }

  /** Checks the files that the background stages leave alone, with what those stages have learnt. */
  recheckFresher(): void {
    for (const path of this.analysis.fresher) this.schedule(path);
  }

  /** Before a new run of the stages, which will read these files as they are now. */
  handBackClosedFiles(): void {
    const { fresher, corpus, results } = this.analysis;
    for (const path of fresher) {
      if (corpus.isOpen(path)) continue;
      this.running.get(path)?.cancel();
      results.set(path, 'model:rechecked', []);
      fresher.delete(path);
    }
  }

  /** What the models said of this version of a file, if they have judged it yet. */
  opinionOf(annotation: Annotation): Opinion | undefined {
    return this.opinions.get(annotation);
  }

  /**
   * Stores a grid's text findings before it first waits. A later call for the same file supersedes this one, which
   * then ends with it.
   */
  async recheck(path: string): Promise<void> {
    const own = this.recheckOnce(path);
    this.latest.set(path, own);
    let awaited: Promise<void> | undefined = own;
    while (awaited) {
      await awaited;
      if (this.latest.get(path) === awaited) this.latest.delete(path);
      awaited = this.latest.get(path);
    }
  }

  private async recheckOnce(path: string): Promise<void> {
    const { analysis } = this;
    clearTimeout(this.due.get(path));
    this.due.delete(path);
    this.running.get(path)?.cancel();
    const cancellation = new Cancellation();
    this.running.set(path, cancellation);
    analysis.fresher.add(path);
    try {
      const { corpus } = analysis;
      if (!corpus.isOpen(path) && !(corpus.contains(path) && corpus.workspace.stat(path))) {
        analysis.forget(path);
      } else if (corpus.isMelody(path)) {
        await this.recheckMelody(path, cancellation);
      } else {
        const annotation = this.recheckText(path);
        this.onChecked(path);
        if (annotation?.format.companion) await this.recheckPassage(annotation, cancellation);
        if (annotation && this.listens) await this.recheckSound(annotation, cancellation);
      }
    } catch (error) {
      if (error instanceof Cancelled) return;
      const message = `The file could not be analysed: ${messageOf(error)}`;
      analysis.results.set(
        path,
        'sound',
        fileFinding(path, analysisFailed, message, analysis.corpus.config(path)),
      );
    } finally {
      if (this.running.get(path) === cancellation) this.running.delete(path);
    }
  }

  private recheckText(path: string): Annotation | undefined {
    const { analysis } = this;
    const { corpus, results } = analysis;
    // These findings point into the text as it was.
    results.clear(path, (source) => source === 'sound' || source.startsWith('model:'));
    try {
      const annotation = corpus.annotation(path);
      analysis.setText(path, checkText(annotation));
      results.set(path, 'corpus', corpus.contains(path) ? analysis.compareWithCorpus(annotation) : []);
      return annotation;
    } catch (error) {
      analysis.setText(path, unreadable(path, corpus.config(path), error));
      return undefined;
    }
  }

  private async recheckPassage(annotation: Annotation, cancellation: Cancellation): Promise<void> {
    const { corpus, results } = this.analysis;
    const passage = corpus.companions.passageOf(annotation.path);
    const findings = passage ? await checkPassage(annotation, passage.text) : [];
    cancellation.check();
    results.set(annotation.path, 'passage', findings);
  }

  private async recheckMelody(path: string, cancellation: Cancellation): Promise<void> {
    const { corpus, results } = this.analysis;
    const { checkMelodyFile, checkMelodySound } = await import('./melody/check');
    const findings = await checkMelodyFile(corpus, path);
    cancellation.check();
    results.set(path, 'sound', []);
    results.set(path, 'text', findings);
    this.onChecked(path);
    if (!this.listens) return;
    await sleep(TYPING_PAUSE_MS);
    cancellation.check();
    const outdated = await checkMelodySound(corpus, path, { ...quietWork(), cancellation });
    cancellation.check();
    results.set(path, 'sound', outdated);
  }

  private async recheckSound(annotation: Annotation, cancellation: Cancellation): Promise<void> {
    const { corpus, results, trainedJudges } = this.analysis;
    const { path, text, grid } = annotation;
    const isShort = text.length <= SHORT_LENGTH && grid.end - grid.start <= SHORT_SEC;
    if (!isShort) await sleep(TYPING_PAUSE_MS + text.length / 20_000);
    cancellation.check();
    const sound = await corpus.sound(annotation);
    const takes = await corpus.takes(annotation);
    cancellation.check();
    results.set(path, 'sound', checkSound(annotation, sound, takes));
    if (trainedJudges.length === 0) return;

    const opinion = isShort
      ? await formOpinion(trainedJudges, annotation, takes)
      : await corpus.jobs.run(
          tasks.opinion,
          { trainedJudges, entry: corpus.entry(path), text },
          cancellation,
          'urgent',
        );
    cancellation.check();
    this.opinions.set(annotation, opinion);
    results.set(path, 'model:rechecked', [...results.adopt(opinion.flags), ...opinion.failures]);
    this.onChecked(path);
  }
}
