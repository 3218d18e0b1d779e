import { UserError } from '../../base/errors';
import type { ByteSource, ClockCue } from '../acoustics';
import { openAiff } from './aiff';
import { skipId3, tagAt } from './bytes';
import { openFlac } from './flac';
import { openMp3 } from './mp3';
import { openOgg } from './ogg';
import { type Recording, unsupported } from './recording';
import { openWav } from './riff';
import { openSphere } from './sphere';

export const AUDIO_LIMITS = { lowestRate: 2000, highestRate: 768_000, channels: 64, hours: 24 } as const;

const FOREIGN_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^.{4}ftyp/s, 'An MP4 or M4A file'],
  [/^.E\xdf\xa3/s, 'A WebM or Matroska file'],
  [/^\xff[\xf0\xf1\xf8\xf9]/, 'An AAC file'],
  [/^0&\xb2u/, 'A Windows Media file'],
  [/^caff/, 'A Core Audio file'],
  [/^\.snd/, 'A Sun AU file'],
  [/^#!AMR/, 'An AMR file'],
  [/^riff/, 'A Wave64 file'],
];

/** Recognises a recording by its content, whatever its name. Throws a UserError that names the cause. */
export function openRecording(source: ByteSource, clock?: ClockCue): Recording {
  if (source.size === 0) throw new UserError('The audio file is empty (0 bytes).');
  const recording = openByContent(source, clock);
  const { sampleRate, channelCount, sampleCount, damage } = recording;
  const { lowestRate, highestRate, channels, hours } = AUDIO_LIMITS;
  if (!(sampleRate >= lowestRate && sampleRate <= highestRate)) {
    throw new UserError(
      `The sample rate is ${sampleRate} Hz; Intona reads ${lowestRate} to ${highestRate} Hz.`,
    );
  }
  if (channelCount < 1 || channelCount > channels) {
    throw new UserError(`The recording has ${channelCount} channels; Intona reads 1 to ${channels}.`);
  }
  if (sampleCount === 0) throw new UserError(`The recording holds no samples${damage ? `: ${damage}` : ''}.`);
  if (sampleCount > hours * 3600 * sampleRate) {
    throw new UserError(`The recording is longer than ${hours} hours. Cut it into parts.`);
  }
  return recording;
}

function openByContent(source: ByteSource, clock?: ClockCue): Recording {
  const afterTags = skipId3(source);
  const signature = tagAt(source.read(afterTags, 32), 0, 32);
  if (/^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(signature)) return openWav(source);
  if (/^FORM.{4}AIF[FC]/s.test(signature)) return openAiff(source);
  if (signature.startsWith('fLaC')) return openFlac(source, afterTags);
  if (signature.startsWith('OggS')) return openOgg(source);
  if (signature.startsWith('NIST_1A')) return openSphere(source);
  if (signature.startsWith('version https://git-lfs')) {
    throw new UserError('The audio file is only a Git LFS pointer. Fetch the recording with `git lfs pull`.');
  }
  const foreign = FOREIGN_FORMATS.find(([pattern]) => pattern.test(signature));
  if (foreign) throw unsupported(foreign[1]);
  const mp3 = openMp3(source, afterTags, clock);
  if (mp3) return mp3;
  throw new UserError(
    'The content of the audio file is not WAV, AIFF, SPHERE, FLAC, MP3, Ogg Vorbis or Opus.',
  );
}
