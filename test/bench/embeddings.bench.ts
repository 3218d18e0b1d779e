import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cancellation } from '../../server/src/base/cancel';
import { mean } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { PAPER_OPTIONS } from '../../server/src/models/embedding/model';
import { SegmentedText, SENTENCE_END } from '../../server/src/models/embedding/segmentation';
import { dot } from '../../server/src/models/embedding/vectors';
import { noiseTable, trainWord2vec } from '../../server/src/models/embedding/word2vec';
import { corpusPath } from '../support/corpora';
import { randomCodes } from '../support/melody';
import { costOf, INTONA, measure, PYTHON, report, scratch } from './measure';

/** One worker, which takes gensim the least CPU time. It writes both matrices in our order of segments. */
const GENSIM = `
import sys, numpy
from gensim.models import Word2Vec
folder = sys.argv[1]
sentences = [line.split() for line in open(folder + '/segmented.txt')]
model = Word2Vec(sentences, sg=1, vector_size=50, window=3, negative=5, epochs=5, min_count=1, workers=1)
rows = [model.wv.key_to_index[segment] for segment in open(folder + '/segments.txt').read().split()]
numpy.stack([model.wv.vectors[rows], model.syn1neg[rows]]).tofile(folder + '/gensim.f32')
`;

function segmented(codes: string[]) {
  const text = new SegmentedText(codes, PAPER_OPTIONS, new Cancellation());
  const sentences: string[][] = [[]];
  text.read((tokens) => {
    for (const token of tokens) {
      if (token === SENTENCE_END) sentences.push([]);
      else sentences.at(-1).push(text.segments[token]);
    }
  });
  return { text, sentences };
}

/** The negative-sampling loss of each pair of known segments within the window. Every model meets the same negatives. */
function heldOutLoss(text: SegmentedText, sentences: string[][], { inputs, outputs }) {
  const { dimensions, window, negatives } = PAPER_OPTIONS;
  const rowOf = new Map(text.segments.map((segment, row) => [segment, row]));
  const [random, noise] = [new Random(7), noiseTable(text.counts)];
  const drawNegative = () => {
    const slot = random.below(rowOf.size);
    return random.next() * 2 ** 32 <= noise[2 * slot] ? slot : noise[2 * slot + 1];
  };
  const vector = (matrix, row) => matrix.subarray(row * dimensions, (row + 1) * dimensions);
  const cost = (input, output, sign) =>
    Math.log1p(Math.exp(-sign * dot(vector(inputs, input), vector(outputs, output))));
  const losses = [];
  for (const sentence of sentences) {
    const rows = sentence.flatMap((segment) => rowOf.get(segment) ?? []);
    rows.forEach((centre, at) => {
      for (const neighbour of [
        ...rows.slice(Math.max(0, at - window), at),
        ...rows.slice(at + 1, at + 1 + window),
      ]) {
        let loss = cost(neighbour, centre, 1);
        for (let drawn = 0; drawn < negatives; drawn++) loss += cost(neighbour, drawNegative(), -1);
        losses.push(loss);
      }
    });
  }
  return mean(losses);
}

/** Both trainers get the same segments of the same contours. The time that cutting takes counts against ours alone. */
function againstGensim(codes: string[], heldOut: string[]) {
  const folder = scratch();
  const { text, sentences } = segmented(codes);
  writeFileSync(join(folder, 'codes.melody'), codes.join('\n'));
  writeFileSync(join(folder, 'segmented.txt'), sentences.map((sentence) => sentence.join(' ')).join('\n'));
  writeFileSync(join(folder, 'segments.txt'), text.segments.join('\n'));
  report('size', `${codes.length} contours, ${text.tokenCount} segments, ${text.segments.length} types`);

  const ours = measure(
    [...INTONA, 'train', 'melody', 'codes.melody', '--out', 'model', '--vectors', 'vectors'],
    { cwd: folder },
  );
  const peer = measure([PYTHON, '-c', GENSIM, folder], { env: { OPENBLAS_NUM_THREADS: '1' } });
  const matrices = new Float32Array(new Uint8Array(readFileSync(join(folder, 'gensim.f32'))).buffer);
  const models = [
    ['intona train melody', ours, trainWord2vec(text, PAPER_OPTIONS)],
    ['gensim', peer, { inputs: matrices, outputs: matrices.subarray(matrices.length / 2) }],
  ];
  const unseen = segmented(heldOut).sentences;
  for (const [name, run, model] of models) {
    const loss = heldOutLoss(text, unseen, model).toFixed(4);
    report(name, `${costOf(run)}, held-out loss ${loss}`);
  }
  report('ratio of CPU time', `${(peer.cpuSec / ours.cpuSec).toFixed(1)}x`);
}

export function onRealSpeech() {
  const corpora = ['english-read', 'english-tunes', 'mandarin-tones'].map((name) => corpusPath(name));
  const codes = measure([...INTONA, 'code', '--bare', ...corpora])
    .stdout.trim()
    .split('\n');
  const tenth = (isHeldOut) => codes.filter((_, index) => (index % 10 === 0) === isHeldOut);
  againstGensim(tenth(false), tenth(true));
}

export const atThePapersScale = () => againstGensim(randomCodes(66_000), randomCodes(1000, 2));
