import { basename } from 'node:path';
import type { Config } from '../base/config';
import type { Acoustics, ClockCue } from '../signal/acoustics';
import { analyseAudio, ANALYSIS_VERSION, type AnalysisOptions } from '../signal/analyse';
import { cached } from './cache';
import { extensionOf } from './file-kinds';
import type { TaskContext } from './jobs';

/** A recording's analysis, from the cache if it is there. Throws a UserError that names the cause. */
export async function loadAcoustics(
  { workspace, cache, cancellation }: TaskContext,
  audioPath: string,
  options: AnalysisOptions,
): Promise<Acoustics> {
  const stamp = workspace.stat(audioPath)?.stamp;
  const keyFor = (withCepstra: boolean): string =>
    cache.key(
      'acoustics',
      ANALYSIS_VERSION,
      basename(audioPath),
      stamp,
      options.channel,
      options.clock,
      options.pitch,
      withCepstra,
    );
  const fuller = options.withCepstra ? undefined : (cache.get(keyFor(true)) as Acoustics | undefined);
  return (
    fuller ??
    cached(cache, keyFor(options.withCepstra), () =>
      workspace.open(audioPath, (source) => analyseAudio(source, options, cancellation)),
    )
  );
}

/** What tells a recording's clock. Only MP3s have two, and the analysis of the others must not depend on a grid. */
export function clockCue(
  audioPath: string,
  { mp3Clock }: Config,
  ofGrid: () => ClockCue,
): ClockCue | undefined {
  return extensionOf(audioPath) === 'mp3' ? (mp3Clock ?? ofGrid()) : undefined;
}
