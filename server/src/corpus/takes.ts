import { basename } from 'node:path';
import { channelSetFor } from '../base/config';
import { messageOf, UserError } from '../base/errors';
import { argMax, mean } from '../base/numbers';
import { formatMs } from '../base/units';
import { formatOf } from '../formats';
import type { Speech } from '../prosody/speech';
import type { Take } from '../prosody/take';
import { type Acoustics, frameAt } from '../signal/acoustics';
import type { GridData } from '../textgrid/grid';
import { dataOf } from '../textgrid/items';
import { Annotation } from './annotation';
import { type Entry, isAudioGuessed } from './entry';
import type { TaskContext } from './jobs';
import { loadPitchFiles, type PitchFiles, pitchOf, SAME_LENGTH_SEC } from './pitch-files';
import { clockCue, loadAcoustics } from './sound';
import { measureVoice, voiceOf } from './voice';

/** A grid with times beyond this is being typed, or is not in seconds. No sound is matched to it. */
const MAX_TIME_SEC = 48 * 3600;
/** How much louder a speaker must be on one channel for it to count as their microphone. */
const OWN_CHANNEL_DB = 3;

/** What is known of a file's sound, whatever its labels say. */
export interface Sound extends PitchFiles {
  /** The analysis of the mixed channels. */
  readonly mixed?: Acoustics;
  /** Each channel's, for a recording with several channels and several speakers. */
  readonly channels: readonly Acoustics[];
  /** Why the recording or the F0 file could not be used. */
  readonly failures: readonly string[];
}

/** What a grid asks of its sound. It seldom changes while labels are edited. */
export interface SoundNeeds {
  readonly withCepstra: boolean;
  readonly perChannel: boolean;
  /** The grid's end: it tells an MP3's clock, and the length of the F0 where there is no recording. */
  readonly durationSec: number;
}

/** Cepstra serve only the models of phones, so they are left out unless `forModels`. */
export function soundNeeds({ speeches, config, grid }: Annotation, forModels: boolean): SoundNeeds {
  return {
    withCepstra: forModels && speeches.some((speech) => speech.phones.length > 0),
    perChannel: speeches.length > 1 || config.channels !== undefined,
    durationSec: grid.end > 0 && grid.end <= MAX_TIME_SEC ? grid.end : 0,
  };
}

/** For tasks: a grid as it is on disk or, given its text, in an editor. */
export function loadAnnotation(
  context: TaskContext,
  { path, config }: Pick<Entry, 'path' | 'config'>,
  unsavedText?: string,
): Annotation {
  if (unsavedText !== undefined) return Annotation.ofText(path, unsavedText, config);
  return Annotation.load(context.workspace, path, config);
}

/** For tasks: a grid as it is on disk, with its takes. */
export async function loadTakes(
  context: TaskContext,
  entry: Entry,
  forModels: boolean,
): Promise<{ annotation: Annotation; sound: Sound; takes: Take[] }> {
  context.cancellation.check();
  const annotation = loadAnnotation(context, entry);
  const sound = await loadSound(context, entry, soundNeeds(annotation, forModels));
  return { annotation, sound, takes: buildTakes(entry, annotation, sound) };
}

/** For tasks that hold many files at once. These takes do not keep their grid's text, which is a third of their memory. */
export async function loadBareTakes(context: TaskContext, entry: Entry): Promise<Take[]> {
  const kept = context.takes?.get(entry.path);
  if (kept) return kept.map((take) => withVoice(entry, take));
  return keepBareTakes(context, entry, (await loadTakes(context, entry, true)).takes);
}

/** Gives takes without their text, and leaves them for the later tasks of a command that runs on one thread. */
export function keepBareTakes(context: TaskContext, { path }: Entry, takes: readonly Take[]): Take[] {
  const bare = takes.map(withoutText);
  context.takes?.set(path, bare);
  return bare;
}

function withoutText(take: Take): Take {
  const { start, end, tiers } = take.grid;
  if ('passage' in take.grid) return take;
  const bare = tiers.map((tier) => ({
    ...dataOf(tier),
    speaker: tier.speaker,
    hasEstimatedTimes: tier.hasEstimatedTimes,
  }));
  return { ...take, grid: { start, end, tiers: bare } };
}

export async function loadSound(context: TaskContext, entry: Entry, needs: SoundNeeds): Promise<Sound> {
  const { audioPath, config } = entry;
  const failures: string[] = [];
  const channels: Acoustics[] = [];
  let mixed: Acoustics | undefined;

  if (audioPath) {
    const clock = clockCue(audioPath, config, () => needs.durationSec);
    const options = { withCepstra: needs.withCepstra, clock, pitch: config.pitch };
    try {
      const acoustics = await loadAcoustics(context, audioPath, options);
      requireOwnRecording(entry, acoustics.info.durationSec, needs.durationSec);
      if (entry.audioBy === 'copy' && needs.perChannel && /mic\d/i.test(basename(audioPath)))
        throw new UserError(
          `it may be one speaker's microphone. If it has them all, state "pairing" in intona.json`,
        );
      mixed = acoustics;
      const { channelCount } = mixed.info;
      for (let channel = 0; needs.perChannel && channelCount > 1 && channel < channelCount; channel++) {
        channels.push(await loadAcoustics(context, audioPath, { ...options, channel }));
      }
    } catch (error) {
      context.cancellation.check();
      failures.push(`${basename(audioPath)} cannot be used: ${messageOf(error)}`);
    }
  }
  const pitchFiles = loadPitchFiles(
    context.workspace,
    entry,
    { mixed, channels },
    needs.durationSec,
    failures,
  );
  return { mixed, channels, ...pitchFiles, failures };
}

/** Throws a UserError for a recording that was only guessed to be the grid's, and is not as long. */
export function requireOwnRecording(entry: Entry, audioSec: number, gridSec: number): void {
  // A format that states no extent ends with its last label.
  const mayEndEarly = !formatOf(entry.path).edit && gridSec < audioSec;
  if (!isAudioGuessed(entry) || mayEndEarly || Math.abs(audioSec - gridSec) <= SAME_LENGTH_SEC) return;
  const lengths = `it lasts ${formatMs(audioSec)}, and the grid ${formatMs(gridSec)}`;
  throw new UserError(`${lengths}, so it seems to be another grid's. If not, state "pairing" in intona.json`);
}

/** One take for each speaker. Cheap, so an edited grid is joined with its sound again at once. */
export function buildTakes(entry: Entry, annotation: Annotation, sound: Sound): Take[] {
  if (!hasUsableTimes(annotation.grid)) return [];
  const joined = annotation.join(entry.passage);
  return (joined?.speeches(entry.config) ?? annotation.speeches).map((speech) => {
    const speaker = speech.speaker || entry.defaultSpeaker;
    const channel = channelOf(speech, sound, channelSetFor(entry.config.channels, speaker));
    const acoustics = channel === undefined ? sound.mixed : sound.channels[channel];
    return withVoice(entry, {
      path: entry.path,
      speaker,
      config: entry.config,
      grid: joined ?? annotation.grid,
      tiers: annotation.layout.tiers,
      speech,
      channel,
      pitch: pitchOf(sound, channel),
      energyDb: acoustics?.energyDb,
      cepstra: acoustics?.cepstra,
    });
  });
}

/** The speaker's voice in the whole corpus or, where that was not measured in full, in this take. */
function withVoice({ voices }: Entry, take: Take): Take {
  const known = voices?.get(take.speaker);
  const isComplete = known && (known.cepstra || !take.cepstra) && (known.energy || !take.energyDb);
  return {
    ...take,
    voice: take.pitch && (isComplete ? known : (take.voice ?? voiceOf([measureVoice(take)]))),
  };
}

function channelOf(speech: Speech, sound: Sound, chosen: number | undefined): number | undefined {
  if (sound.channels.length === 0) return undefined;
  if (chosen !== undefined && chosen < sound.channels.length) return chosen;
  const loudness = sound.channels.map(({ energyDb }) =>
    mean(
      speech.phrases
        .map(({ start, end }) =>
          mean(energyDb.subarray(frameAt(start, energyDb.length), frameAt(end, energyDb.length))),
        )
        .filter(Number.isFinite),
    ),
  );
  const loudest = argMax(loudness);
  const isOwn = loudness.every(
    (db, channel) => channel === loudest || loudness[loudest] - db >= OWN_CHANNEL_DB,
  );
  return isOwn ? loudest : undefined;
}

function hasUsableTimes(grid: GridData): boolean {
  const isUsable = (sec: number): boolean => Math.abs(sec) <= MAX_TIME_SEC;
  const allUsable = (times: ArrayLike<number>): boolean => Array.prototype.every.call(times, isUsable);
  return isUsable(grid.end) && grid.tiers.every((tier) => allUsable(tier.starts) && allUsable(tier.ends));
}
