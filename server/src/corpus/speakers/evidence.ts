import type { Config } from '../../base/config';
import { mean, median } from '../../base/numbers';
import { hzToSt } from '../../base/units';
import { type Acoustics, CEPSTRA_PER_FRAME } from '../../signal/acoustics';
import type { Annotation } from '../annotation';
import type { Listing } from '../discover';
import { type Entry, soundPaths } from '../entry';
import type { Lane } from '../jobs';
import { pitchOf } from '../pitch-files';
import type { Sound, SoundNeeds } from '../takes';
import type { Workspace } from '../workspace';

/** What the speakers are told from. Only short files are looked into, so that the cost is bounded. */
export interface SpeakerEvidence {
  grids(): readonly string[];
  config(path: string): Config;
  /** What a file says. */
  wordsOf(path: string): string | undefined;
  /** The speakers that a file names itself. */
  namedIn(path: string): readonly string[];
  voiceOf(path: string): Promise<FileVoice | undefined>;
}

export interface FileVoice {
  /** The median F0. */
  readonly registerSt: number;
  /** The mean MFCCs of the voiced frames, without the energy. Only where there is a recording. */
  readonly timbre?: readonly number[];
}

interface Files {
  readonly workspace: Workspace;
  readonly files: Listing;
  config(path: string): Config;
  entry(path: string): Entry;
  onDisk(path: string): Annotation;
  sound(annotation: Annotation, lane: Lane, more: Partial<SoundNeeds>): Promise<Sound>;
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
    namedIn: (path) => shortGrid(path)?.layout.roles.flatMap(({ speaker }) => speaker || []) ?? [],
    voiceOf: async (path) => {
      const paths = soundPaths(corpus.entry(path));
      const annotation = paths.length > 0 && sizeOf(paths[0]) <= SHORT_BYTES.sound && shortGrid(path);
      if (!annotation) return undefined;
      const sound = await corpus.sound(annotation, 'background', { withCepstra: true });
      const pitch = pitchOf(sound);
      if (!pitch) return undefined;
      const registerSt = hzToSt(median(pitch.hz.filter((hz, frame) => hz > 0 && !pitch.doubtful[frame])));
      return Number.isFinite(registerSt)
        ? { registerSt, timbre: sound.mixed && timbreOf(sound.mixed) }
        : undefined;
    },
  };
}

function timbreOf({ pitch: { hz }, cepstra }: Acoustics): number[] | undefined {
  const voiced = [...hz.keys()].filter((frame) => hz[frame] > 0);
  if (!cepstra || voiced.length === 0) return undefined;
  return Array.from({ length: CEPSTRA_PER_FRAME - 1 }, (_, at) =>
    mean(voiced.map((frame) => cepstra[frame * CEPSTRA_PER_FRAME + at + 1])),
  );
}
