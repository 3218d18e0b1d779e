import type { Config } from '../base/config';
import type { Voice } from '../prosody/take';
import type { Paired } from './pairing';

/** All that a worker needs to load one grid and its sound. Plain data. */
export interface Entry {
  readonly path: string;
  readonly config: Config;
  readonly audioPath?: string;
  readonly audioBy?: Paired['by'];
  readonly pitchPath?: string;
  readonly pitchBy?: Paired['by'];
  /** F0 files of single channels, such as `x_ch2.PitchTier`, by the channel's number from 0. */
  readonly channelPitchPaths?: Readonly<Record<number, string>>;
  /** Its part of a companion text. */
  readonly passage?: string;
  /** The speaker of any speech that the grid gives no name. */
  readonly defaultSpeaker: string;
  /** By speaker, once the corpus has been surveyed. Until then a take is normalised by itself. */
  readonly voices?: ReadonlyMap<string, Voice>;
}

const GUESSES: readonly Paired['by'][] = ['nearest', 'shared', 'lent', 'alone', 'affix', 'copy'];

/** Its name leaves a doubt, so the recording is used only if it is as long as the grid. */
export function isAudioGuessed({ audioBy }: Entry): boolean {
  return audioBy !== undefined && GUESSES.includes(audioBy);
}

export function hasSound({ audioPath, pitchPath }: Entry): boolean {
  return (audioPath ?? pitchPath) !== undefined;
}

/** Every file that the entry's sound depends on. */
export function soundPaths({ audioPath, pitchPath, channelPitchPaths = {} }: Entry): string[] {
  return [audioPath, pitchPath, ...Object.values(channelPitchPaths)].filter((path) => path !== undefined);
}
