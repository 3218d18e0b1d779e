import { getOrAdd } from '../base/collections';

type Query<Subject, Inputs extends unknown[], Answer> = (subject: Subject, ...inputs: Inputs) => Answer;

/**
 * All that a corpus keeps in memory of what follows from its files. A query is a function of a subject, such as one
 * version of a grid. Its answer lasts as long as the subject does, and is computed anew when another input differs.
 */
export class Queries {
  private readonly answers = new WeakMap<object, Map<unknown, { inputs: unknown[]; answer: unknown }>>();

  ask<Subject extends object, Inputs extends unknown[], Answer>(
    query: Query<Subject, Inputs, Answer>,
    subject: Subject,
    ...inputs: Inputs
  ): Answer {
    const own = getOrAdd(this.answers, subject, () => new Map());
    const known = own.get(query);
    if (known && inputs.every((input, at) => input === known.inputs[at])) return known.answer as Answer;
    const answer = query(subject, ...inputs);
    own.set(query, { inputs, answer });
    return answer;
  }
}
