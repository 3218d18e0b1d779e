import { basename } from 'node:path';
import type { Config } from '../../../base/config';
import { UserError } from '../../../base/errors';
import type { TaskContext } from '../../../corpus/jobs';
import { pointsOfTrack } from '../../../corpus/pitch-files';
import { loadAcoustics } from '../../../corpus/sound';
import type { Workspace } from '../../../corpus/workspace';
import type { Acoustics, ClockCue } from '../../../signal/acoustics';
import { writePitchTier } from '../../../textgrid/pitch-file';
import { writeUnclaimed } from '../claims';
import { encodeF0Table } from '../table';

export type PitchForm = 'tsv' | 'pitchtier';

export interface PitchOrder {
  readonly file: string;
  readonly out: string;
  readonly form: PitchForm;
  /** From 0. */
  readonly channel?: number;
  readonly clock?: ClockCue;
  /** Adds a column to each table. */
  readonly marksDoubt?: boolean;
  /** In place of what intona.json says. */
  readonly pitch: Config['pitch'];
}

export type PitchOutcome = { readonly file: string } & (
  { readonly out: string; readonly duration: number; readonly damage?: string } | { readonly failure: string }
);

/** Tracks a recording and writes its F0. */
export default async function writePitchTask(order: PitchOrder, context: TaskContext): Promise<PitchOutcome> {
  const { file, out: wanted, form, channel, clock, marksDoubt, pitch } = order;
  const acoustics = await loadAcoustics(context, file, { channel, clock, pitch, withCepstra: false });
  const { hz, doubtful } = acoustics.pitch;
  const out = writeUnclaimed(context, file, wanted, (path) => {
    if (form === 'tsv')
      context.workspace.write(path, encodeF0Table(hz, marksDoubt ? doubtful : undefined), false);
    else savePitchTier(context.workspace, path, acoustics);
  });
  return { file, out, duration: acoustics.info.durationSec, damage: acoustics.info.damage };
}

function savePitchTier(workspace: Workspace, path: string, { info, pitch }: Acoustics): void {
  const text = writePitchTier(pointsOfTrack(pitch, info.durationSec));
  if (!workspace.stat(path)) workspace.write(path, text);
  else if (!Buffer.from(text).equals(workspace.read(path))) {
    throw new UserError(
      `${basename(path)} exists and may hold corrections. Remove it, or write to another folder.`,
    );
  }
}
