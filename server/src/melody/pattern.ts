import { lettersOf } from './letters';

/** A melody pattern whose references have been replaced by what they name. */
export type PatternTree =
  | { readonly kind: 'letters'; readonly allowed: string }
  | { readonly kind: 'start' | 'end' }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly PatternTree[] }
  | { readonly kind: 'repeat'; readonly part: PatternTree; readonly least: number; readonly most: number };

/** A run of a code's slopes, counted without its spaces and durations; `to` is exclusive. */
export interface PatternMatch {
  readonly from: number;
  readonly to: number;
}

/** A state with neither `allowed` nor `edge` only leads on to others. */
interface State {
  readonly allowed?: string;
  readonly edge?: 'start' | 'end';
  readonly next: State[];
  lastStep: number;
}

interface Thread {
  readonly state: State;
  readonly from: number;
}

/** A Thompson automaton, since a RegExp would take exponential time on a pattern such as `(a*)*b`. */
export class MelodyPattern {
  private readonly accepting: State = { next: [], lastStep: 0 };
  private readonly first: State;
  private step = 0;

  constructor(tree: PatternTree) {
    this.first = buildStates(tree, this.accepting);
  }

  /** The leftmost, longest matches of at least one slope, without overlaps. */
  findAll(code: string): PatternMatch[] {
    const letters = lettersOf(code);
    const matches: PatternMatch[] = [];
    for (let match = this.find(letters, 0); match; match = this.find(letters, match.to)) matches.push(match);
    return matches;
  }

  private find(letters: string, start: number): PatternMatch | undefined {
    let best: PatternMatch | undefined;
    // Threads stay in the order in which they began, so the leftmost is the one that keeps a state.
    let threads: Thread[] = [];
    for (let at = start; at <= letters.length && (!best || threads.length > 0); at++) {
      if (!best) threads.push({ state: this.first, from: at });
      const advanced: Thread[] = [];
      this.step++;
      for (const { state: origin, from } of threads) {
        if (best && from > best.from) break;
        const pending = [origin];
        for (let state = pending.pop(); state; state = pending.pop()) {
          if (state.lastStep === this.step) continue;
          state.lastStep = this.step;
          if (state === this.accepting) {
            if (at > from) best = { from, to: at };
          } else if (state.allowed !== undefined) {
            if (at < letters.length && state.allowed.includes(letters[at])) {
              advanced.push({ state: state.next[0], from });
            }
          } else if (!state.edge || at === (state.edge === 'start' ? 0 : letters.length)) {
            pending.push(...state.next);
          }
        }
      }
      threads = advanced;
    }
    return best;
  }
}

/** The state from which `tree` leads to `then`. */
function buildStates(tree: PatternTree, then: State): State {
  switch (tree.kind) {
    case 'letters':
      return { allowed: tree.allowed, next: [then], lastStep: 0 };
    case 'start':
    case 'end':
      return { edge: tree.kind, next: [then], lastStep: 0 };
    case 'sequence':
      return tree.parts.reduceRight((next, part) => buildStates(part, next), then);
    case 'choice':
      return { next: tree.parts.map((part) => buildStates(part, then)), lastStep: 0 };
    case 'repeat': {
      let first = then;
      if (tree.most === Infinity) {
        first = { next: [then], lastStep: 0 };
        first.next.push(buildStates(tree.part, first));
      } else {
        for (let copy = tree.least; copy < tree.most; copy++) {
          first = { next: [buildStates(tree.part, first), then], lastStep: 0 };
        }
      }
      for (let copy = 0; copy < tree.least; copy++) first = buildStates(tree.part, first);
      return first;
    }
  }
}
