import type { AudioContext, Rule } from '../rule';
import { audioLengthMismatch } from './audio-length-mismatch';
import { channelSetting } from './channel-setting';
import { mp3Clock } from './mp3-clock';

export { type UnusedPitchFile, unusedPitchFile } from './unused-pitch-file';

export const audioRules: readonly Rule<AudioContext>[] = [audioLengthMismatch, channelSetting, mp3Clock];
