import { dirname, relative } from 'node:path';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import { type Entry, hasSound } from '../../corpus/entry';
import { stemOf } from '../../corpus/file-kinds';
import { nobodyOn, pitchOf, pitchTierName } from '../../corpus/pitch-files';
import type { Sound } from '../../corpus/takes';
import type { Take } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { audioRules, type UnusedPitchFile, unusedPitchFile } from '../../rules/audio';
import { missingAudio, unusableAudio } from '../../rules/file-faults';
import { melodyStale } from '../../rules/melody';
import { fileFinding, runRules } from './findings';

/** Up to this many grids without sound are each named, even where they are the majority. */
const FEW_FILES = 20;

export function checkSound(annotation: Annotation, sound: Sound, takes: readonly Take[]): Finding[] {
  const audio = sound.mixed?.info;
  const faults = [...sound.failures, ...(audio?.damage ? [`The recording is damaged: ${audio.damage}`] : [])];
  return [
    ...faults.flatMap((fault) => fileFinding(annotation.path, unusableAudio, fault, annotation.config)),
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

/** A corpus that has no sound at all is a choice, not thousands of faults. */
export function findMissingSound(entries: readonly Entry[]): Finding[] {
  const missing = entries.filter((entry) => !hasSound(entry));
  const isTheException =
    missing.length <= Math.max(FEW_FILES, entries.length / 2) && missing.length < entries.length;
  const explain = (entry: Entry): string =>
    `No recording was found: there is no ${stemOf(entry.path)}.wav, .flac or the like beside the grid or in a parallel folder`;
  if (isTheException)
    return missing.flatMap((entry) => fileFinding(entry.path, missingAudio, explain(entry), entry.config));
  const others = missing.length > 1 ? ` (and the same for ${countOf(missing.length - 1, 'other grid')})` : '';
  return missing
    .slice(0, 1)
    .flatMap((entry) =>
      fileFinding(entry.path, { ...missingAudio, severity: 'info' }, explain(entry) + others, entry.config),
    );
}
