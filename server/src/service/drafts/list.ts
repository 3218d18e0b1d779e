import { attempt } from '../../base/errors';
import { mean } from '../../base/numbers';
import type { Corpus } from '../../corpus/corpus';
import { type Draft, draftsIn } from './tiers';

/** What is left to check in a file's drafts. */
export interface DraftSummary {
  readonly path: string;
  readonly targets: readonly string[];
  readonly count: number;
  /** The mean probability of its labels. */
  readonly certainty: number;
  /** A few, the least certain first. */
  readonly doubts: readonly (Draft['labels'][number] & { readonly tier: number })[];
}

const MOST_DOUBTS = 5;

/** Lists a corpus's drafts, and reads a closed file again only when it has changed. */
export class DraftList {
  private readonly known = new Map<string, { stamp: unknown; summaries: DraftSummary[] }>();

  constructor(private readonly corpus: Corpus) {}

  /** The grids that have drafts, the least certain first. */
  list(): DraftSummary[] {
    const { corpus, known } = this;
    const all = corpus.files.grid.flatMap((path) => {
      const stamp = corpus.isOpen(path) ? undefined : corpus.workspace.stat(path)?.stamp;
      const last = known.get(path);
      if (stamp !== undefined && last?.stamp === stamp) return last.summaries;
      // A copy, since a label would keep its whole file's text alive.
      const summaries = structuredClone(this.summarise(path));
      known.set(path, { stamp, summaries });
      return summaries;
    });
    return all.sort((a, b) => a.certainty - b.certainty);
  }

  private summarise(path: string): DraftSummary[] {
    // A grid that cannot be read has a finding of its own.
    const drafts = attempt(() => draftsIn(this.corpus.annotation(path).grid)) ?? [];
    if (drafts.length === 0) return [];
    const labels = drafts.flatMap((draft) => draft.labels.map((label) => ({ ...label, tier: draft.tier })));
    const certainty = labels.length > 0 ? mean(labels.map(({ probability }) => probability)) : 1;
    const doubts = labels.toSorted((a, b) => a.probability - b.probability).slice(0, MOST_DOUBTS);
    return [{ path, targets: drafts.map(({ target }) => target), count: labels.length, certainty, doubts }];
  }
}
