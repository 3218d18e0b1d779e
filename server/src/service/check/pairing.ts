import { basename, dirname, relative, sep } from 'node:path';
import { groupBy } from '../../base/collections';
import { countOf } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { stemOf } from '../../corpus/file-kinds';
import { tellingWords } from '../../corpus/folder-words';
import { withoutCopyAffixes } from '../../corpus/name-variants';
import { folderSpeaker } from '../../corpus/speakers/guesses';
import { plainPath } from '../../corpus/speakers/pattern';
import { namesNoSpeaker } from '../../prosody/speaker-names';
import type { Finding } from '../../protocol/finding';
import { missingAudio, missingGrid } from '../../rules/file-faults';
import type { RuleInfo } from '../../rules/rule';
import { fileFinding } from './findings';

/** Up to this many files without a partner are each named, even where they are the majority. */
const FEW_FILES = 20;

/** Recordings without a grid and, if the sound is wanted, grids without a recording. */
export function checkPairing(corpus: Corpus, listens: boolean): Finding[] {
  const bare = recordingsWithoutGrid(corpus);
  if (!listens && bare.length === 0) return [];
  const entries = corpus.entries();
  const silent = entries.filter((entry) => !hasSound(entry)).map(({ path }) => path);
  const explainSilence = (path: string): string => {
    const alike = corpus.pairing.findAlike(path, 'audio').map((other) => relative(dirname(path), other));
    if (alike.length > 1)
      return `No recording is used: it could be ${alike.slice(0, 3).join(' or ')}. State "pairing" in intona.json`;
    return `No recording was found: there is no ${stemOf(path)}.wav, .flac or the like beside the grid or in a parallel folder`;
  };
  // A corpus that has no sound at all, or is annotated only in part, is a choice and not thousands of faults.
  const report = (
    rule: RuleInfo,
    paths: string[],
    pairedCount: number,
    noun: string,
    explain: (path: string) => string,
  ): Finding[] => {
    if (pairedCount > 0 && paths.length <= Math.max(FEW_FILES, pairedCount))
      return paths.flatMap((path) => fileFinding(path, rule, explain(path), corpus.config(path)));
    const others =
      paths.length > 1 ? ` (and the same for ${countOf(paths.length - 1, `other ${noun}`)})` : '';
    return paths
      .slice(0, 1)
      .flatMap((path) =>
        fileFinding(path, { ...rule, severity: 'info' }, explain(path) + others, corpus.config(path)),
      );
  };
  const pairedCount = entries.length - silent.length;
  return [
    ...report(missingAudio, listens ? silent : [], pairedCount, 'grid', explainSilence),
    ...report(missingGrid, bare, pairedCount, 'recording', explainBare),
  ];
}

export function explainBare(path: string): string {
  return `${basename(path)} has no grid, so it is not checked. New TextGrid, or "intona new", makes one`;
}

/** Leaves out a paired recording's copies in other formats or folders, and those that a companion text reports. */
export function recordingsWithoutGrid(corpus: Corpus): string[] {
  const { files, pairing, companions } = corpus;
  if (files.audio.length === 0) return [];
  const keyOf = (path: string): string => {
    // `post/1` is no copy of `pre/1`.
    const sessions = dirname(path).split(sep).filter(namesNoSpeaker).flatMap(tellingWords);
    return [folderSpeaker(plainPath(path)), ...sessions, withoutCopyAffixes(stemOf(path).normalize())].join(
      '/',
    );
  };
  const used = new Set(
    files.grid.flatMap((path) => [path, pairing.find(path, 'audio')?.path ?? path]).map(keyOf),
  );
  const { texts } = companions;
  const bare = files.audio.filter(
    (path) => !used.has(keyOf(path)) && !texts.some((text) => text.passage(stemOf(path))),
  );
  return [...groupBy(bare, keyOf).values()].map(([path]) => path);
}
