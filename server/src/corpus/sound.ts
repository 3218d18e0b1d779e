import { basename } from 'node:path';
import type { Config } from '../base/config';
import { messageOf, UserError } from '../base/errors';
import type { Acoustics, PitchTrack } from '../signal/acoustics';
import { analyseAudio, ANALYSIS_VERSION } from '../signal/analyse';
import { trackFromPoints } from '../signal/points';
import { readPitchFile } from '../textgrid/pitch-file';
import { cached } from './cache';
import type { TaskContext } from './jobs';
import type { Workspace } from './workspace';

interface AcousticsOptions {
  /** From 0. Without it the channels are mixed. */
  readonly channel?: number;
  readonly withCepstra: boolean;
  readonly pitch: Config['pitch'];
}

/** A recording's analysis, from the cache if it is there. Throws a UserError that names the cause. */
export async function loadAcoustics(
  { workspace, cache, cancellation }: TaskContext,
  audioPath: string,
  options: AcousticsOptions,
): Promise<Acoustics> {
  const stamp = workspace.stat(audioPath)?.stamp;
  const keyFor = (withCepstra: boolean): string =>
    cache.key(
      'acoustics',
      ANALYSIS_VERSION,
      basename(audioPath),
      stamp,
      options.channel,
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

/** A PitchTier or Pitch file as a track of the given length. */
export function loadPitchFile(workspace: Workspace, pitchPath: string, durationSec: number): PitchTrack {
  try {
    const { times, hz } = readPitchFile(workspace.read(pitchPath));
    return trackFromPoints(times, hz, durationSec);
  } catch (error) {
    throw new UserError(`${basename(pitchPath)} cannot be used: ${messageOf(error)}`);
  }
}
