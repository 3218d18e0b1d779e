import { derived } from '../../base/collections';
import type { Config } from '../../base/config';
import { firstWhere } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import { Cues } from '../../models/aligner/cues';
import type { FrameRange } from '../../models/cdm/chain';
import { isNoise } from '../../prosody/labels';
import { inferLayout } from '../../prosody/layout';
import type { Take, Voice } from '../../prosody/take';
import { frameAt } from '../../signal/acoustics';
import type { GridData } from '../../textgrid/grid';

export type RecordedTake = Take &
  Required<Pick<Take, 'pitch' | 'energyDb' | 'cepstra'>> & { readonly voice: Required<Voice> };

export function isRecorded(take: Take): take is RecordedTake {
  return Boolean(
    take.pitch && take.energyDb?.length && take.cepstra && take.voice?.cepstra && take.voice.energy,
  );
}

export function framesIn({ energyDb }: RecordedTake, { start, end }: TimeRange): FrameRange {
  return { from: frameAt(start, energyDb.length), to: frameAt(end, energyDb.length) };
}

export function cuesIn(take: RecordedTake, range: TimeRange): Cues {
  return new Cues(take.cepstra, take.pitch.hz, framesIn(take, range));
}

/** The unbroken runs of frames within a range for which something holds. */
export function runsWhere({ from, to }: FrameRange, holds: (frame: number) => boolean): FrameRange[] {
  const runs: FrameRange[] = [];
  for (let frame = from; frame < to; frame++) {
    const first = frame;
    while (frame < to && holds(frame)) frame++;
    if (frame > first) runs.push({ from: first, to: frame });
  }
  return runs;
}

/** Inferring it reads the whole grid, which a long recording's stretches share. */
const layoutOf = derived((grid: GridData) => derived((config: Config) => inferLayout(grid, config)));

/** Tests whether the grid says that someone else speaks in a stretch, or that the speaker laughs or coughs. */
export function otherSounds({ grid, config, speech }: Take): (stretch: TimeRange) => boolean {
  return ({ start, end }) => {
    const { roles, isPause } = layoutOf(grid)(config);
    return roles.some(({ speaker, phrases, words, syllables, phones }) =>
      [phrases, words, syllables, phones].some((index) => {
        if (index === undefined) return false;
        const { starts, ends, labels } = grid.tiers[index];
        for (let item = firstWhere(labels.length, (at) => ends[at] > start); starts[item] < end; item++) {
          if (speaker === speech.roles.speaker ? isNoise(labels[item]) : !isPause(labels[item])) return true;
        }
        return false;
      }),
    );
  };
}
