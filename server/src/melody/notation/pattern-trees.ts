import type { AstNode } from 'langium';
import { sum } from '../../base/numbers';
import { LETTERS } from '../letters';
import type { PatternTree } from '../pattern';
import type { Atom, Choice, LetterRange, Pattern, Repetition, Term } from './generated/ast';

/** Letters after writing out every reference and repetition. It bounds the time of a search. */
const LARGEST_PATTERN = 2000;
const DEEPEST_NESTING = 100;

const REPETITIONS = { '?': [0, 1], '*': [0, Infinity], '+': [1, Infinity] };

interface SizedTree {
  readonly tree: PatternTree;
  readonly size: number;
  readonly depth: number;
}

/** Turns linked patterns into trees for matching, and reports those that cannot be matched. */
export class TreeBuilder {
  private readonly built = new Map<Pattern, SizedTree | undefined>();
  private readonly unfinished = new Set<Pattern>();
  private nesting = 0;

  constructor(private readonly report: (node: AstNode, message: string) => void) {}

  /** Undefined where the pattern, or one that it uses, has a fault. Each fault is reported once. */
  treeOf(pattern: Pattern): PatternTree | undefined {
    return this.ofPattern(pattern)?.tree;
  }

  private ofPattern(pattern: Pattern): SizedTree | undefined {
    if (!this.built.has(pattern)) {
      this.unfinished.add(pattern);
      this.built.set(pattern, this.ofChoice(pattern.body));
      this.unfinished.delete(pattern);
    }
    return this.built.get(pattern);
  }

  private ofChoice(choice: Choice): SizedTree | undefined {
    const tooDeep = `Brackets and patterns are nested over ${DEEPEST_NESTING} deep here`;
    if (this.nesting >= DEEPEST_NESTING) return this.fail(choice, tooDeep);
    this.nesting++;
    const options = choice.options.map(({ terms }) =>
      join(
        'sequence',
        terms.map((term) => this.ofTerm(term)),
      ),
    );
    this.nesting--;
    const result = join('choice', options);
    if (!result) return undefined;
    if (result.depth >= DEEPEST_NESTING) return this.fail(choice, tooDeep);
    if (result.size > LARGEST_PATTERN) {
      return this.fail(
        choice,
        `Written out in full, this has over ${LARGEST_PATTERN} letters. Use * or + for long runs`,
      );
    }
    return { ...result, depth: result.depth + 1 };
  }

  private ofTerm({ atom, repetition }: Term): SizedTree | undefined {
    const part = this.ofAtom(atom);
    if (!repetition) return part;
    const [least, most] = boundsOf(repetition);
    if (least > most || most < 1 || least % 1 > 0 || most % 1 > 0) {
      return this.fail(
        repetition,
        'A repetition is {3}, {2,} or {2,4}: whole numbers, the smaller first, and not all 0',
      );
    }
    const copies = most === Infinity ? least + 1 : most;
    return (
      part && { ...part, tree: { kind: 'repeat', part: part.tree, least, most }, size: part.size * copies }
    );
  }

  private ofAtom(atom: Atom): SizedTree | undefined {
    const leaf = (tree: PatternTree): SizedTree => ({ tree, size: 1, depth: 0 });
    switch (atom.$type) {
      case 'Letter':
        return leaf({ kind: 'letters', allowed: atom.value });
      case 'LetterSet':
        return leaf({ kind: 'letters', allowed: atom.ranges.map(lettersIn).join('') });
      case 'AnyLetter':
        return leaf({ kind: 'letters', allowed: LETTERS });
      case 'Edge':
        return leaf({ kind: atom.isStart ? 'start' : 'end' });
      case 'Group':
        return this.ofChoice(atom.body);
      case 'Reference': {
        const target = atom.pattern.ref;
        if (!target || !this.unfinished.has(target)) return target && this.ofPattern(target);
        return this.fail(atom, `${target.name} is defined through itself. Use * or + to repeat`);
      }
    }
  }

  private fail(node: AstNode, message: string): undefined {
    this.report(node, message);
    return undefined;
  }
}

function join(kind: 'sequence' | 'choice', parts: (SizedTree | undefined)[]): SizedTree | undefined {
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (parts.length === 1) return parts[0];
  return {
    tree: { kind, parts: parts.map(({ tree }) => tree) },
    size: sum(parts.map(({ size }) => size)),
    depth: Math.max(...parts.map(({ depth }) => depth)),
  };
}

function boundsOf({ symbol, least = 0, isOpen, most = Infinity }: Repetition): number[] {
  return symbol ? REPETITIONS[symbol] : [least, isOpen ? most : least];
}

/** A range runs in semitones, either way: [C-Z] is a fall of 3 or more, and [A-a] includes level. */
function lettersIn({ from, to = from }: LetterRange): string {
  const [one, other] = [LETTERS.indexOf(from), LETTERS.indexOf(to)];
  return LETTERS.slice(Math.min(one, other), Math.max(one, other) + 1);
}
