import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Table } from '../../../base/table';
import type { Embedding } from '../../../models/embedding/model';
import { frequentSegments } from '../../../models/embedding/segments';
import { readMelodyModel } from '../../../service/melody';
import { nodeHost } from '../../../host';
import { filesFromOption, formatOption } from '../../options';
import { printTables } from '../../output';
import { withCorpus } from '../../session';
import { addTrainingOptions, trainOnCorpus } from './common';

/** The paper's experiment 4.1. */
const CONTOURS = 50;
const NEIGHBOURS = 4;

export default function evaluateMelody(command: Command): void {
  command
    .description(`list the ${CONTOURS} most frequent contours, each with its ${NEIGHBOURS} nearest`)
    .argument('[path...]', 'grids, recordings, .melody files, or folders to search')
    .option('--model <model>', 'a file from `intona train melody`, in place of training');
  addTrainingOptions(command).addOption(filesFromOption()).addOption(formatOption()).action(run);
}

async function run(
  paths: string[],
  options: { model?: string; filesFrom?: string; format: string },
  command: Command,
): Promise<void> {
  const { embedding } = options.model
    ? readMelodyModel(nodeHost().workspace, resolve(options.model))
    : await withCorpus(paths, options, (corpus, work) => trainOnCorpus(corpus, command, work));
  printTables([neighbourTable(embedding)], options.format);
}

function neighbourTable(embedding: Embedding): Table {
  const ranks = Array.from({ length: NEIGHBOURS }, (_, rank) => rank);
  const rows = frequentSegments(embedding, CONTOURS, NEIGHBOURS).map(({ segment, count, neighbours }) => [
    segment,
    count,
    ...ranks.flatMap((rank) => [neighbours[rank]?.segment ?? null, neighbours[rank]?.cosine ?? null]),
  ]);
  return {
    title: `The ${rows.length} most frequent contours and their nearest neighbours, by the cosine of their embeddings`,
    columns: [
      'Contour',
      'Count',
      ...ranks.flatMap((rank) => [`Neighbour ${rank + 1}`, `Cosine ${rank + 1}`]),
    ],
    rows,
    note: 'a to z rise by 1 to 26 semitones, A to Z fall, = is level. Counts are over all random segmentations.',
  };
}
