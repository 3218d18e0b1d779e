import type { FrameRange } from './chain';
import type { Observations } from './context';
import type { CdmModel } from './model';
import type { Arc, PhoneLoop, TonalPhone } from './phone-loop';
import { Scorer } from './scorer';

/** A path that is this far behind the best one, in log-likelihood, goes no further. */
const BEAM = 55;
/** Densities are computed for this many frames at a time. */
const BLOCK_FRAMES = 512;

export interface RecognisedPhone extends TonalPhone, FrameRange {}

/** The phones that a path has finished, last first. */
interface History {
  readonly phone: TonalPhone;
  readonly to: number;
  readonly before?: History;
}

/** The best score and its history at each node. */
class Tokens {
  readonly scores: Float64Array;
  readonly histories: (History | undefined)[];

  constructor(nodeCount: number) {
    this.scores = new Float64Array(nodeCount).fill(-Infinity);
    this.histories = new Array<History | undefined>(nodeCount);
  }

  offer(node: number, score: number, history: History | undefined): void {
    if (score <= this.scores[node]) return;
    this.scores[node] = score;
    this.histories[node] = history;
  }

  follow(arcs: readonly Arc[], score: number, history: History | undefined): void {
    for (const arc of arcs) this.offer(arc.node, score + arc.score, history);
  }
}

/** Decodes a sound with no transcription, by token passing with a beam. */
export function recognisePhones(
  model: CdmModel,
  { nodes, starts }: PhoneLoop,
  sound: Observations,
): RecognisedPhone[] {
  const frameCount = sound.pitch.length;
  const tiedStates = Int32Array.from(nodes, ({ tied }) => tied);
  const logStays = model.stay.map(Math.log);
  const logLeaves = model.stay.map((stay) => Math.log(1 - stay));
  let [tokens, next] = [new Tokens(nodes.length), new Tokens(nodes.length)];
  let densities: Float32Array[] = [];
  let ending: History | undefined;

  tokens.follow(starts, 0, undefined);
  for (let frame = 0; frame < frameCount; frame++) {
    if (frame % BLOCK_FRAMES === 0) {
      const block = { from: frame, to: Math.min(frameCount, frame + BLOCK_FRAMES) };
      densities = Scorer.of(model).best(
        Array.from(model.stay, (_stay, tied) => [tied]),
        sound,
        block,
      );
    }
    const { scores, histories } = tokens;
    let best = -Infinity;
    for (let node = 0; node < nodes.length; node++) {
      if (scores[node] === -Infinity) continue;
      scores[node] += densities[tiedStates[node]][frame % BLOCK_FRAMES];
      best = Math.max(best, scores[node]);
    }

    let endingScore = -Infinity;
    next.scores.fill(-Infinity);
    for (let node = 0; node < nodes.length; node++) {
      if (scores[node] < best - BEAM) continue;
      const { phone, state, tied, arcs } = nodes[node];
      const history = state === 2 ? { phone, to: frame + 1, before: histories[node] } : histories[node];
      next.offer(node, scores[node] + logStays[tied], histories[node]);
      next.follow(arcs, scores[node] + logLeaves[tied], history);
      if (state === 2 && phone.part !== 'initial' && scores[node] > endingScore)
        [ending, endingScore] = [history, scores[node]];
    }
    [tokens, next] = [next, tokens];
  }

  const phones: RecognisedPhone[] = [];
  for (let link = ending; link; link = link.before)
    phones.push({ ...link.phone, from: link.before?.to ?? 0, to: link.to });
  return phones.reverse();
}
