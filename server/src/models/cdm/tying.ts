import { STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';
import { type Context, ContextCoder, MAX_PHONES } from './context';
import { type CdmModel, NODE_WIDTH, rootClassOf } from './model';

const VALUE_COUNT = MAX_PHONES + 1;

/** Finds the tied state of any context, seen in training or not, by descending a model's trees. */
export class Tying {
  readonly coder: ContextCoder;
  private readonly factors: Uint8Array;
  private readonly answers: Uint8Array;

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
    const { focus, roots, nodes } = this.model;
    let link = roots[rootClassOf(focus, code) * STATES_PER_SEGMENT + state];
    while (link >= 0) {
      const question = nodes[link * NODE_WIDTH];
      const isYes = this.answers[question * VALUE_COUNT + code[this.factors[question]]];
      link = nodes[link * NODE_WIDTH + 2 - isYes];
    }
    return ~link;
  }
}
