import { getOrAdd, groupBy } from '../../base/collections';
import { STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';
import { type Context, ContextCoder, LEFT_TONE, MAX_PHONES, POSITION, RIGHT_TONE, TONE } from './context';
import { type CdmModel, NODE_WIDTH, rootClassOf } from './model';

const VALUE_COUNT = MAX_PHONES + 1;

/** The part of a context that a syllable's initial and final share. */
export type Prosody = Pick<Context, 'leftTone' | 'tone' | 'rightTone' | 'position'>;

const PROSODY_FIELDS = new Map<number, keyof Prosody>([
  [LEFT_TONE, 'leftTone'],
  [TONE, 'tone'],
  [RIGHT_TONE, 'rightTone'],
  [POSITION, 'position'],
]);

/** Some of a list of prosodies, as indices. It remembers how each question divides it. */
interface Subset {
  readonly members: readonly number[];
  readonly divisions: Map<number, [Subset, Subset]>;
  /** All the list's subsets so far, by their members. Many orders of questions lead to the same one. */
  readonly known: Map<string, Subset>;
}

/** Finds the tied state of any context, seen in training or not, by descending a model's trees. */
export class Tying {
  readonly coder: ContextCoder;
  private readonly factors: Uint8Array;
  private readonly answers: Uint8Array;
  /** For each list of prosodies, its subsets that share a root. */
  private readonly rootSubsets = new WeakMap<readonly Prosody[], Subset[]>();

  constructor(private readonly model: CdmModel) {
    this.coder = new ContextCoder(model.phones);
    this.factors = Uint8Array.from(model.questions, (question) => question.factor);
    this.answers = new Uint8Array(model.questions.length * VALUE_COUNT);
    model.questions.forEach(({ values }, question) => {
      for (const value of values) this.answers[question * VALUE_COUNT + value] = 1;
    });
  }

  /** The tied states of a context's onset, middle and offset. */
  statesOf(context: Context): number[] {
    const code = this.coder.encode(context);
    return Array.from({ length: STATES_PER_SEGMENT }, (_, state) => this.stateOf(code, state));
  }

  stateOf(code: Uint8Array, state: number): number {
    const { roots, nodes } = this.model;
    let link = roots[rootClassOf(this.model, code) * STATES_PER_SEGMENT + state];
    while (link >= 0) {
      const question = nodes[link * NODE_WIDTH];
      const isYes = this.answers[question * VALUE_COUNT + code[this.factors[question]]];
      link = nodes[link * NODE_WIDTH + 2 - isYes];
    }
    return ~link;
  }

  /**
   * Visits each tied state that one state of a context has under any of some prosodies, with those prosodies' indices.
   * They descend the tree together, which is far quicker than one by one. `code`'s own prosody is overwritten.
   */
  forEachState(
    code: Uint8Array,
    prosodies: readonly Prosody[],
    state: number,
    visit: (tied: number, members: readonly number[]) => void,
  ): void {
    const { roots, nodes } = this.model;
    const descend = (start: number, subset: Subset): void => {
      let link = start;
      while (link >= 0) {
        const question = nodes[link * NODE_WIDTH];
        const factor = this.factors[question];
        if (factor < LEFT_TONE) {
          link = nodes[link * NODE_WIDTH + 2 - this.answers[question * VALUE_COUNT + code[factor]]];
          continue;
        }
        const [yes, no] = subset.divisions.get(question) ?? this.divide(subset, question, prosodies);
        if (yes.members.length > 0) descend(nodes[link * NODE_WIDTH + 1], yes);
        if (no.members.length > 0) descend(nodes[link * NODE_WIDTH + 2], no);
        return;
      }
      visit(~link, subset.members);
    };
    let subsets = this.rootSubsets.get(prosodies);
    if (!subsets) this.rootSubsets.set(prosodies, (subsets = this.byRoot(prosodies)));
    for (const subset of subsets) {
      code[TONE] = prosodies[subset.members[0]].tone;
      code[POSITION] = prosodies[subset.members[0]].position;
      descend(roots[rootClassOf(this.model, code) * STATES_PER_SEGMENT + state], subset);
    }
  }

  private byRoot(prosodies: readonly Prosody[]): Subset[] {
    const { focus } = this.model;
    const field = focus === 'position' ? 'position' : 'tone';
    const groups = groupBy(prosodies.keys(), (at) => (focus === 'phone' ? 0 : prosodies[at][field]));
    const known = new Map<string, Subset>();
    return [...groups.values()].map((members) => subsetOf(members, known));
  }

  private divide(
    { members, divisions, known }: Subset,
    question: number,
    prosodies: readonly Prosody[],
  ): [Subset, Subset] {
    const field = PROSODY_FIELDS.get(this.factors[question]) ?? 'tone';
    const answering = (answer: number): Subset =>
      subsetOf(
        members.filter((at) => this.answers[question * VALUE_COUNT + prosodies[at][field]] === answer),
        known,
      );
    return getOrAdd(divisions, question, () => [answering(1), answering(0)]);
  }
}

function subsetOf(members: readonly number[], known: Subset['known']): Subset {
  return getOrAdd(known, String.fromCharCode(...members), () => ({ members, divisions: new Map(), known }));
}
