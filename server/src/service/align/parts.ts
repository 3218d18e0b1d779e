// Loads a job's sound, and makes its utterances.
import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import { Annotation } from '../../corpus/annotation';
import type { TaskContext } from '../../corpus/jobs';
import { buildTakes, loadSound, loadTakes, type Sound } from '../../corpus/takes';
import { whyUnalignable } from '../../judges/alignment/realign';
import { cuesIn, isRecorded, type RecordedTake } from '../../judges/alignment/recorded';
import { soundOf } from '../../judges/cdm/sound';
import { optional, type Slot, type Unit, type Utterance } from '../../models/aligner/utterance';
import type { Take } from '../../prosody/take';
import { columnsOf } from '../../textgrid/items';
import { writeGrid } from '../../textgrid/write';
import type { Job, SpokenWord, Transcript } from './job';

export interface Loaded {
  readonly durationSec: number;
  /** Only where the grid's own phones are aligned. */
  readonly text?: string;
  /** Each speaker's, with their transcript if the job has them. */
  readonly parts: readonly { readonly take: RecordedTake; readonly transcript?: Transcript }[];
}

export interface WordUnit extends Unit {
  /** An index into the utterance's words; undefined for a pause between them. */
  readonly word?: number;
  readonly label?: string;
}

/** A pause between two words must be heard for 40 ms, and more clearly than a closure is. */
const PAUSE = { cost: 12, leastFrames: 4 };

/** Throws a UserError that says why the file cannot be aligned. */
export async function loadJob(context: TaskContext, { entry, gridEnd, transcripts }: Job): Promise<Loaded> {
  if (transcripts.length === 0) {
    const { annotation, sound, takes } = await loadTakes(context, { ...entry, passage: undefined }, true);
    const durationSec = durationOf(sound);
    const parts = takes
      .filter(({ speech }) => speech.phones.some(({ kind }) => kind === 'speech'))
      .map((take) => ({ take: recorded(take) }));
    const why =
      parts.length === 0
        ? 'it has no phones but pauses'
        : parts.map(({ take }) => whyUnalignable(take)).find(Boolean);
    if (why) throw new UserError(why);
    return { durationSec, text: annotation.text, parts };
  }

  const perChannel = transcripts.length > 1 || entry.config.channels !== undefined;
  const sound = await loadSound(context, entry, { withCepstra: true, perChannel, durationSec: gridEnd ?? 0 });
  const durationSec = durationOf(sound);
  const parts = transcripts.map((own) => {
    const utterances = own.utterances.map((utterance) =>
      utterance.end === Infinity ? { ...utterance, end: durationSec } : utterance,
    );
    // A grid of the utterances alone tells the speaker's channel and voice.
    const items = utterances.map(({ start, end }) => ({ start, end, label: 'some words' }));
    const extent = { start: 0, end: gridEnd ?? durationSec };
    const tier = { kind: 'interval' as const, name: 'utterances', ...extent, ...columnsOf(items) };
    const annotation = Annotation.ofText(
      'utterances.TextGrid',
      writeGrid({ ...extent, tiers: [tier] }, 'short'),
      {},
    );
    const takes = buildTakes(
      { ...entry, passage: undefined, defaultSpeaker: own.speaker || entry.defaultSpeaker },
      annotation,
      sound,
    );
    return { take: recorded(takes.at(0)), transcript: { ...own, utterances } };
  });
  return { durationSec, parts };
}

function durationOf({ mixed, failures }: Sound): number {
  if (!mixed) throw new UserError(failures.at(0) ?? 'it has no usable recording');
  return mixed.info.durationSec;
}

function recorded(take: Take | undefined): RecordedTake {
  if (!take) throw new UserError('its times are not those of a recording');
  if (!isRecorded(take)) throw new UserError('its recording ends before its speech starts');
  return take;
}

/** Where the grid has its words already, their phones fill them. */
export function spokenUtterance(
  take: RecordedTake,
  spoken: TimeRange & { words: readonly SpokenWord[] },
  { tiers }: Transcript,
): Utterance<WordUnit> {
  const pause = (isInner: boolean): Slot<WordUnit> =>
    optional(
      { symbol: 'sil', class: 'pause', leastFrames: isInner ? PAUSE.leastFrames : 0 },
      { present: isInner ? PAUSE.cost : 0 },
    );
  const slots = spoken.words.flatMap(({ variants }, word): Slot<WordUnit>[] => [
    pause(word > 0),
    variants.map(({ units, labels, cost }) => ({
      cost,
      units: units.map((unit, at) => ({ ...unit, word, label: labels?.[at] })),
    })),
  ]);
  return {
    sound: soundOf(take),
    cues: cuesIn(take, spoken),
    slots: tiers.words === undefined ? slots.slice(1) : [...slots, pause(false)],
  };
}
