import { dirname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { Cancellation } from '../base/cancel';
import { messageOf } from '../base/errors';
import { type Entry, hasSound, isAudioGuessed, soundPaths } from './entry';
import type { Jobs, Lane } from './jobs';
import { clockCue } from './sound';
import type { Sound, SoundNeeds } from './takes';
import type { Workspace } from './workspace';
import { tasks } from './tasks';

/** Frames of F0, energy and cepstra kept at hand: about six hours, 140 MB. */
const MAX_FRAMES = 2_200_000;
const MAX_FILES = 200;
/** A failure may be the machine's, as when memory is short, so it is kept only for a burst of edits and hovers. */
const RETRY_AFTER_MS = 10_000;

const SILENT: Sound = { channels: [], failures: [] };

/** The sound of the files in use, so that a hover or an edit never waits for a worker twice. */
export class Sounds {
  private readonly ready = new LRUCache<string, Sound>({
    max: MAX_FILES,
    maxSize: MAX_FRAMES,
    sizeCalculation: ({ mixed, channels, givenPitch }) =>
      Math.min(MAX_FRAMES, 1 + ((mixed?.pitch ?? givenPitch)?.hz.length ?? 0) * (1 + channels.length)),
  });
  private readonly loading = new Map<string, Promise<Sound>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly jobs: Jobs,
  ) {}

  peek(entry: Entry, needs: SoundNeeds): Sound | undefined {
    if (!hasSound(entry)) return SILENT;
    return this.ready.get(this.keyOf(entry, needs));
  }

  async load(entry: Entry, needs: SoundNeeds, lane: Lane): Promise<Sound> {
    const key = this.keyOf(entry, needs);
    const known = this.peek(entry, needs) ?? this.loading.get(key);
    if (known) return known;
    const loading = this.jobs
      .run(tasks.sound, { entry, needs }, new Cancellation(), lane)
      .catch((error: unknown) => ({
        channels: [],
        failures: [`The sound cannot be analysed: ${messageOf(error)}`],
      }));
    this.loading.set(key, loading);
    const sound = await loading;
    this.ready.set(key, sound, { ttl: sound.failures.length > 0 ? RETRY_AFTER_MS : 0 });
    this.loading.delete(key);
    return sound;
  }

  private keyOf(entry: Entry, needs: SoundNeeds): string {
    const { audioPath, config } = entry;
    const stamps = soundPaths(entry).map((path) => [path, this.workspace.stat(path)?.stamp]);
    const durationSec =
      audioPath && !isAudioGuessed(entry)
        ? clockCue(audioPath, config, () => needs.durationSec)
        : needs.durationSec;
    // Whether an F0 file is taken on trust depends on where the grid lies.
    return JSON.stringify([dirname(entry.path), stamps, config.pitch, { ...needs, durationSec }]);
  }
}
