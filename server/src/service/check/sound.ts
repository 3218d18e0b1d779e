import { dirname, relative } from 'node:path';
import type { Annotation } from '../../corpus/annotation';
import { stemOf } from '../../corpus/file-kinds';
import { nobodyOn, pitchOf, pitchTierName } from '../../corpus/pitch-files';
import type { Sound } from '../../corpus/takes';
import type { Take } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { audioRules, type UnusedPitchFile, unusedPitchFile } from '../../rules/audio';
import { unusableAudio } from '../../rules/file-faults';
import { melodyStale } from '../../rules/melody';
import { TRUNCATED } from '../../signal/formats/recording';
import { fileFinding, runRules } from './findings';

export function checkSound(annotation: Annotation, sound: Sound, takes: readonly Take[]): Finding[] {
  const audio = sound.mixed?.info;
  const unusable = (fault: string): Finding[] =>
    fileFinding(annotation.path, unusableAudio, fault, annotation.config);
  // What a truncated file lacks of the annotated time may be nothing, as when only its header is wrong.
  const lost = audio?.damage?.startsWith(TRUNCATED)
    ? { start: audio.durationSec, end: Math.max(audio.durationSec, annotation.grid.end) }
    : {};
  return [
    ...sound.failures.flatMap(unusable),
    ...(audio?.damage ? unusable(`The recording is damaged: ${audio.damage}`) : []).map((finding) => ({
      ...finding,
      ...lost,
    })),
    ...(audio ? runRules(audioRules, annotation.with({ audio, takes })) : []),
    ...runRules(
      [unusedPitchFile],
      annotation.with({ unused: unusedPitchFiles(annotation.path, sound, takes) }),
    ),
    ...runRules([melodyStale], annotation.with({ takes })),
  ];
}

function unusedPitchFiles(gridPath: string, sound: Sound, takes: readonly Take[]): UnusedPitchFile[] {
  const unused = [...(sound.unusedPitch ?? [])];
  const used = new Set(takes.map(({ channel }) => pitchOf(sound, channel)?.path));
  const mixPath = sound.givenPitch?.path;
  if (mixPath && takes.length > 0 && !used.has(mixPath)) {
    const example = pitchTierName(stemOf(gridPath), takes[0].channel);
    unused.push({
      path: mixPath,
      cause: `it holds the F0 of the mixed channels, and each speaker is measured on their own. A channel's file is named like ${example}`,
    });
  }
  for (const [channel, given] of (sound.channelPitch ?? []).entries()) {
    if (given?.path && given.path !== mixPath && !used.has(given.path))
      unused.push({ path: given.path, cause: nobodyOn(channel) });
  }
  return unused.map(({ path, cause }) => ({ name: relative(dirname(gridPath), path), cause }));
}
