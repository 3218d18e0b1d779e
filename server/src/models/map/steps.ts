// What a person does to clusters, as text: so the editor's result can be had again on the command line.
import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { cluster } from './clusters';

export type Step = { readonly text: string } & (
  | { readonly verb: 'name'; readonly id: number; readonly name: string }
  | { readonly verb: 'merge' | 'split' | 'drop' | 'select'; readonly numbers: readonly number[] }
);

export interface Group {
  /** From 1. No step changes it, or gives it to another. */
  readonly id: number;
  name: string;
  isDropped: boolean;
  /** Indices of vectors. A merged group keeps its parts, as its mean may lie in none of them. */
  parts: number[][];
}

export const STEP_FORMS = 'name 1 LABEL, merge 1 2, split 1, drop 1 or select X1 Y1 X2 Y2';
const NUMBERED = /^(?:merge(?: \d+){2,}|split \d+|drop(?: \d+)+|select(?: -?\d+(?:\.\d+)?){4})$/;

/** Semicolons or line ends part the steps. */
export function parseSteps(steps: string): Step[] {
  const texts = steps.split(/[;\r\n]/).map((text) => text.trim());
  return texts.filter(Boolean).map((text): Step => {
    const [, id, name = ''] = /^name\s+(\d+)(?:\s+(.*))?$/.exec(text) ?? ([] as undefined[]);
    if (id) return { text, verb: 'name', id: Number(id), name };
    const [verb, ...numbers] = text.split(/[\s,]+/);
    if (!NUMBERED.test([verb, ...numbers].join(' ')))
      throw new UserError(`"${text}" is no step. A step is ${STEP_FORMS}, with semicolons between steps.`);
    return { text, verb: verb as 'merge', numbers: numbers.map(Number) };
  });
}

/** `positions` holds each vector's x and y on the map, and is needed only to select. */
export function applySteps(
  vectors: readonly Float32Array[],
  clusters: readonly number[],
  steps: readonly Step[],
  positions: ArrayLike<number> = [],
): Group[] {
  let groups: Group[] = [];
  let lastId = 0;
  const add = (members: number[]): void =>
    void groups.push({ id: ++lastId, name: '', isDropped: false, parts: [members] });
  const byCluster = [...groupBy(clusters.keys(), (at) => clusters[at])].sort(([a], [b]) => a - b);
  for (const [, members] of byCluster) add(members);

  for (const step of steps) {
    const refuse = (cause: string): never => {
      throw new UserError(`The step "${step.text}" cannot be taken: ${cause}.`);
    };
    const kept = groups.filter(({ isDropped }) => !isDropped);
    const find = (wanted: number): Group =>
      kept.find(({ id }) => id === wanted) ??
      refuse(`the clusters by then are ${kept.map(({ id }) => id).join(', ')}`);

    if (step.verb === 'name') {
      find(step.id).name = step.name;
    } else if (step.verb === 'select') {
      const [x1, y1, x2, y2] = step.numbers;
      const isInside = (at: number): boolean =>
        isBetween(positions[2 * at], x1, x2) && isBetween(positions[2 * at + 1], y1, y2);
      const members = [...clusters.keys()].filter(isInside);
      if (members.length === 0) refuse('no contour lies there on the map');
      for (const group of groups)
        group.parts = group.parts
          .map((part) => part.filter((at) => !isInside(at)))
          .filter(({ length }) => length > 0);
      add(members);
    } else {
      const [first, ...others] = [...new Set(step.numbers)].map(find);
      if (step.verb === 'drop') {
        if (others.length + 1 === kept.length) refuse('no cluster would be left');
        for (const group of [first, ...others]) group.isDropped = true;
      } else if (step.verb === 'merge') {
        first.name ||= others.find(({ name }) => name)?.name ?? '';
        first.parts.push(...others.flatMap((other) => other.parts.splice(0)));
      } else {
        const members = first.parts.flat();
        const halves = cluster(
          members.map((at) => vectors[at]),
          2,
        );
        if (!halves.includes(1)) refuse('its contours do not differ');
        first.parts = [members.filter((_, at) => halves[at] === 0)];
        add(members.filter((_, at) => halves[at] === 1));
      }
    }
    groups = groups.filter(({ parts }) => parts.length > 0);
  }
  return groups;
}

function isBetween(value: number, one: number, other: number): boolean {
  return (value - one) * (value - other) <= 0;
}
