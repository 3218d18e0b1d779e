import type { Cancellation } from '../../base/cancel';
import { getOrAdd } from '../../base/collections';
import { firstWhere } from '../../base/numbers';
import { STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';
import { FACTORS, LEFT_PHONE, PHONE, POSITION, RIGHT_PHONE, TONE } from './context';
import { type Focus, type Forest, NODE_WIDTH, type Question } from './model';
import type { Split, Splitter } from './splitter';
import type { Group } from './statistics';

export interface Limits {
  /** The most leaves in all trees together. Roots are never merged, so there may be more of those. */
  readonly leafBudget: number;
  /** Multiplies the description length that a split must pay for. With 0, the budget alone stops the growth. */
  readonly mdlFactor: number;
}

export interface Grown {
  readonly forest: Forest;
  /** The leaves' members. They are the tied states that follow the three fallback states. */
  readonly leaves: readonly Group[];
}

interface Leaf {
  readonly group: Group;
  readonly minGain: number;
  /** Where the link to this leaf is written. */
  readonly links: number[];
  readonly slot: number;
}

/**
 * CART state tying: one tree for each root class and state, all grown together, best split first.
 * @param classes The segments of each root class.
 */
export function growForest(
  splitter: Splitter,
  focus: Focus,
  classes: readonly Int32Array[],
  limits: Limits,
  cancellation: Cancellation,
): Grown {
  const roots: number[] = [];
  const nodes: number[] = [];
  const questions = new Map<Question, number>();
  const finished: Leaf[] = [];
  /** In order of rising gain. */
  const open: { leaf: Leaf; split: Split }[] = [];

  const addLeaf = (leaf: Leaf): void => {
    cancellation.check();
    const split = splitter.bestSplit(leaf.group, factorsAsked(focus, leaf.group.state));
    if (split && split.gain > leaf.minGain) {
      const place = firstWhere(open.length, (index) => open[index].split.gain >= split.gain);
      open.splice(place, 0, { leaf, split });
    } else finished.push(leaf);
  };

  for (const segments of classes) {
    for (let state = 0; state < STATES_PER_SEGMENT; state++) {
      const slot = roots.push(~state) - 1;
      if (segments.length === 0) continue;
      const group = { state, segments };
      addLeaf({ group, minGain: limits.mdlFactor * splitter.descriptionCost(group), links: roots, slot });
    }
  }
  while (open.length > 0 && open.length + finished.length < limits.leafBudget) {
    const [{ leaf, split }] = open.splice(-1);
    leaf.links[leaf.slot] = nodes.length / NODE_WIDTH;
    nodes.push(getOrAdd(questions, split.question, () => questions.size));
    for (const group of splitter.divide(leaf.group, split.question)) {
      addLeaf({ group, minGain: leaf.minGain, links: nodes, slot: nodes.push(0) - 1 });
    }
  }

  const leaves = [...finished, ...open.map(({ leaf }) => leaf)];
  leaves.forEach(({ links, slot }, index) => (links[slot] = ~(STATES_PER_SEGMENT + index)));
  return {
    forest: {
      roots: Int32Array.from(roots),
      nodes: Int32Array.from(nodes),
      questions: [...questions.keys()],
    },
    leaves: leaves.map(({ group }) => group),
  };
}

function factorsAsked(focus: Focus, state: number): number[] {
  // Each edge of a tri-phone asks about its own neighbour alone, which keeps the decoder's network small.
  if (focus === 'triphone') return [[LEFT_PHONE], [], [RIGHT_PHONE]][state];
  const fixed = { phone: PHONE, tone: TONE, position: POSITION }[focus];
  return [...FACTORS.keys()].filter((factor) => factor !== fixed);
}
