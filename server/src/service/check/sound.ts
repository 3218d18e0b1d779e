import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import { type Entry, hasSound } from '../../corpus/entry';
import { stemOf } from '../../corpus/file-kinds';
import type { Sound } from '../../corpus/takes';
import type { Take } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { audioRules } from '../../rules/audio';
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
    ...(audio ? runRules(audioRules, annotation.with({ audio })) : []),
    ...runRules([melodyStale], annotation.with({ takes })),
  ];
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
