import type { Config } from '../../base/config';
import { median } from '../../base/numbers';
import { hzToSt } from '../../base/units';
import type { Annotation } from '../annotation';
import type { Listing } from '../discover';
import { type Entry, soundPaths } from '../entry';
import type { Lane } from '../jobs';
import { pitchOf } from '../pitch-files';
import type { Sound } from '../takes';
import type { Workspace } from '../workspace';

/** What the speakers are told from. Only short files are looked into, so that the cost is bounded. */
export interface SpeakerEvidence {
  grids(): readonly string[];
  config(path: string): Config;
  /** What a file says. */
  wordsOf(path: string): string | undefined;
  /** A file's median F0, in semitones. */
  registerOf(path: string): Promise<number | undefined>;
}

interface Files {
  readonly workspace: Workspace;
  readonly files: Listing;
  config(path: string): Config;
  entry(path: string): Entry;
  onDisk(path: string): Annotation;
  sound(annotation: Annotation, lane: Lane): Promise<Sound>;
}

const SHORT_BYTES = { grid: 200_000, sound: 10_000_000 };

export function speakerEvidence(corpus: Files): SpeakerEvidence {
  const sizeOf = (path: string): number => corpus.workspace.stat(path)?.size ?? Infinity;
  const shortGrid = (path: string): Annotation | undefined => {
    try {
      return sizeOf(path) <= SHORT_BYTES.grid ? corpus.onDisk(path) : undefined;
    } catch {
      // The check names the file.
      return undefined;
    }
  };
  return {
    grids: () => corpus.files.grid,
    config: (path) => corpus.config(path),
    wordsOf: (path) => {
      const { words = [], phrases = [], phones = [] } = shortGrid(path)?.speeches[0] ?? {};
      const spoken = phones.filter(({ kind }) => kind === 'speech').map(({ label }) => label);
      return (
        (words.length > 0 ? words : phrases).map(({ text }) => text).join('') || spoken.join(' ')
      ).toLowerCase();
    },
    registerOf: async (path) => {
      const paths = soundPaths(corpus.entry(path));
      const annotation = paths.length > 0 && sizeOf(paths[0]) <= SHORT_BYTES.sound && shortGrid(path);
      if (!annotation) return undefined;
      const pitch = pitchOf(await corpus.sound(annotation, 'background'));
      return pitch && hzToSt(median(pitch.hz.filter((hz, frame) => hz > 0 && !pitch.doubtful[frame])));
    },
  };
}
