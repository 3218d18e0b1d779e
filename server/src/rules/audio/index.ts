import type { AudioContext, Rule } from '../rule';
import { audioLengthMismatch } from './audio-length-mismatch';

export const audioRules: readonly Rule<AudioContext>[] = [audioLengthMismatch];
