// Runs the kernel's beam search through a network of states, a stretch of frames at a time.
import * as layout from '../../kernels/assembly/shared/aligner-layout';
import type { FrameRange } from '../cdm/chain';
import type { Observations } from '../cdm/context';
import type { Densities } from '../cdm/densities';
import { FLOAT_BYTES, sharedEngine } from '../cdm/engine';
import type { Cues } from './cues';
import { SOUND_TABLE } from './sounds';

export interface Arc {
  /** An earlier node, counted from 1, or START. */
  readonly from: number;
  readonly score: number;
}

export const START = 0;

/** One state of a phone, and the frames that it may occupy. */
export interface Node extends FrameRange {
  readonly arcs: readonly Arc[];
  /** Whether the phone starts here. */
  readonly isFirst: boolean;
  /** Its kind of sound, and its number among the phone models' states. */
  readonly sound: number;
  readonly tied: number;
  /** Of the whole phone. With a usual length of 0, it may have any. */
  readonly usualFrames: number;
  readonly leastFrames: number;
  /** The frame at which the labels start the phone, or -1. */
  readonly written: number;
}

export interface Search<N extends Node> {
  readonly nodes: readonly N[];
  readonly exits: readonly Arc[];
  readonly cues: Pick<Cues, 'range' | 'rowsOf'>;
  /** Without them, the cues alone decide. */
  readonly models?: { readonly densities: Densities; readonly sound: Observations };
  /** What leaving a written time costs: between two phones, and beside a pause. */
  readonly moveCosts: readonly number[];
}

export interface Beam {
  /** Paths that fall this far behind the best one are dropped. */
  readonly score: number;
  /** And so are those more than this many nodes from it, which bounds time and memory on a long recording. */
  readonly nodes: number;
}

const STRETCH_FRAMES = 2048;

/** The nodes of the best path, each with its frames. Undefined if no path within the beam reaches one of the exits. */
export function bestPath<N extends Node>(
  { nodes, exits, cues, models, moveCosts }: Search<N>,
  beam: Beam,
): (FrameRange & { node: N })[] | undefined {
  const engine = models?.densities ?? sharedEngine();
  const { startSearch, search, totalOf } = engine.exports;
  const { table, sources, scores, longestArc } = tablesOf(nodes);
  const mostLive = Math.min(nodes.length, 2 * beam.nodes + 1 + longestArc);
  /** For each frame and live node, 0 if the path stayed, or else the number of its arc. */
  const stretches: { choices: Uint8Array; offsets: Int32Array }[] = [];

  const advance = (from: number): boolean => {
    const range = { from, to: Math.min(from + STRETCH_FRAMES, cues.range.to) };
    const count = range.to - from;
    const frames = models ? engine.loadFrames(models.sound, true, range).address : 0;
    const [choices, offsets] = [engine.reserve(count * mostLive), engine.reserve(count * FLOAT_BYTES)];
    const used = search(
      engine.copyIn(cues.rowsOf(range)),
      frames,
      from,
      range.to,
      beam.score,
      beam.nodes,
      choices,
      offsets,
    );
    if (used >= 0)
      stretches.push({
        choices: engine.bytes(choices, used).slice(),
        offsets: engine.ints(offsets, count).slice(),
      });
    return used >= 0;
  };
  let at = engine.within(() => {
    const [nodeTable, ...tables] = [table, sources, scores, SOUND_TABLE].map((own) => engine.copyIn(own));
    startSearch(nodeTable, nodes.length + 1, ...tables, models?.densities.states ?? 0, ...moveCosts);
    for (let from = cues.range.from; from < cues.range.to; from += STRETCH_FRAMES)
      if (!engine.within(() => advance(from))) return START;
    const scoreOf = ({ from, score }: Arc): number => totalOf(from) + score;
    const exit = exits.reduce((best, other) => (scoreOf(other) > scoreOf(best) ? other : best));
    return scoreOf(exit) > -Infinity ? exit.from : START;
  });
  if (at === START) return undefined;

  const path: (FrameRange & { node: N })[] = [];
  for (let to = cues.range.to, frame = to - 1; at !== START; frame--) {
    const { choices, offsets } = stretches[Math.floor((frame - cues.range.from) / STRETCH_FRAMES)];
    const choice = choices[offsets[(frame - cues.range.from) % STRETCH_FRAMES] + at];
    if (choice === 0) continue;
    path.push({ node: nodes[at - 1], from: frame, to });
    to = frame;
    at = nodes[at - 1].arcs[choice - 1].from;
  }
  return path.reverse();
}

function tablesOf(nodes: readonly Node[]): {
  table: Int32Array;
  sources: Int32Array;
  scores: Float32Array;
  longestArc: number;
} {
  const { NODE_WIDTH, FURTHEST_AT } = layout;
  const table = new Int32Array((nodes.length + 1) * NODE_WIDTH);
  const [sources, scores]: number[][] = [[], []];
  let longestArc = 0;
  nodes.forEach((node, index) => {
    const at = (index + 1) * NODE_WIDTH;
    table[at + layout.FROM_AT] = node.from;
    table[at + layout.TO_AT] = node.to;
    table[at + layout.IS_FIRST_AT] = Number(node.isFirst);
    table[at + layout.SOUND_AT] = node.sound;
    table[at + layout.TIED_AT] = node.tied;
    table[at + layout.USUAL_AT] = Math.min(node.usualFrames, layout.MOST_FRAMES);
    table[at + layout.LEAST_AT] = node.leastFrames;
    table[at + layout.WRITTEN_AT] = node.written;
    table[at + layout.FIRST_ARC_AT] = sources.length;
    table[at + layout.ARC_COUNT_AT] = node.arcs.length;
    table[at + FURTHEST_AT] = index + 1;
    for (const { from, score } of node.arcs) {
      sources.push(from);
      scores.push(score);
      table[from * NODE_WIDTH + FURTHEST_AT] = index + 1;
      longestArc = Math.max(longestArc, index + 1 - from);
    }
  });
  for (let at = NODE_WIDTH + FURTHEST_AT; at < table.length; at += NODE_WIDTH)
    table[at] = Math.max(table[at], table[at - NODE_WIDTH]);
  return { table, sources: new Int32Array(sources), scores: new Float32Array(scores), longestArc };
}
