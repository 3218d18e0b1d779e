import { UserError } from '../../../base/errors';
import type { TaskContext } from '../../../corpus/jobs';
import { loadAcoustics } from '../../../corpus/sound';
import type { AnalysisOptions } from '../../../signal/analyse';
import { readAudioInfo } from '../../../signal/audio';
import { findSilences } from '../../../signal/silences';

interface Order extends Pick<AnalysisOptions, 'clock' | 'pitch'> {
  readonly audioPath: string;
  readonly shortestSilenceSec?: number;
}

export type Edges = { readonly times: number[] } | { readonly failure: string };

/** A recording's start, the edges of its silences if they are wanted, and its end. */
export default async function edges(order: Order, context: TaskContext): Promise<Edges> {
  const { audioPath, shortestSilenceSec, ...options } = order;
  const { durationSec } = await context.workspace.open(audioPath, (source) =>
    readAudioInfo(source, options.clock),
  );
  if (!(durationSec > 0)) throw new UserError('it holds no sound');
  const silences =
    shortestSilenceSec === undefined
      ? []
      : findSilences(
          await loadAcoustics(context, audioPath, { ...options, withCepstra: false }),
          shortestSilenceSec,
        );
  const inner = silences
    .flatMap(({ start, end }) => [start, end])
    .filter((sec) => sec > 0 && sec < durationSec);
  return { times: [0, ...inner, durationSec] };
}
