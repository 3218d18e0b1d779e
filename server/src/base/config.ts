import * as v from 'valibot';

const about = <T extends v.GenericSchema>(text: string, schema: T): v.OptionalSchema<T, undefined> =>
  v.optional(v.pipe(schema, v.description(text)) as unknown as T);
const tierName = (holds: string): v.OptionalSchema<v.GenericSchema<string | null>, undefined> =>
  about(`The tier that holds ${holds}, or null if none does.`, v.nullable(v.string()));
const hertz = v.pipe(v.number(), v.minValue(30), v.maxValue(1200));
const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const pathPattern = v.pipe(
  v.string(),
  v.regex(/^[^*{}]*(?:\*[^*{}]*){0,10}$/, "A speaker's pattern has no braces, and at most ten stars"),
);
const nameTemplate = v.pipe(v.string(), v.regex(/\{name\}/, 'It needs {name}'));

export const PROFILES = ['mfa', 'maus', 'fave', 'mae-tobi', 'gtobi', 'mandarin'] as const;
/** Few languages have more than nine. The search over tone sequences grows with the cube of this. */
export const MAX_TONES = 12;
export const MEASURES = ['combined', 'contour', 'learned', 'embedding'] as const;

/** The shape of `intona.json`. Its JSON schema is generated from this. */
export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  tiers: about(
    'Tier names by role. Roles that are left out are inferred.',
    v.strictObject({
      transcript: tierName('utterances, whose edges say nothing of prosody'),
      phrases: tierName('prosodic phrases'),
      words: tierName('words'),
      syllables: tierName('syllables'),
      characters: tierName('one Chinese character an interval'),
      phones: tierName('phones'),
      breaks: tierName('break levels'),
      tones: tierName('ToBI pitch accents and edge tones'),
      prominence: tierName('prominence labels'),
      speaker: tierName("the speaker's name"),
      melody: tierName('melody codes'),
    }),
  ),
  labels: about(
    'What labels mean.',
    v.strictObject({
      prominent: about('Labels that mark a prominent syllable.', v.array(v.string())),
      pause: about('Labels that mark a pause, beside the usual ones.', v.array(v.string())),
      allowed: about('The legal labels of a tier, by tier name.', v.record(v.string(), v.array(v.string()))),
    }),
  ),
  rules: about(
    'The severity of a rule, or "off", by rule id.',
    v.record(v.string(), v.picklist(['off', 'hint', 'info', 'warning', 'error'])),
  ),
  profiles: about('Labelling conventions, in place of the detected ones.', v.array(v.picklist(PROFILES))),
  encoding: about(
    'The encoding of files that are neither UTF-8 nor UTF-16: "gbk", "macroman"...',
    v.string(),
  ),
  language: about(
    'The language, in place of the inferred one: "mandarin", "english", or any other name. Each has models of its own.',
    v.pipe(v.string(), v.nonEmpty()),
  ),
  lexicalTones: about(
    'The tones of a tone language, in place of the inferred ones.',
    v.strictObject({
      inventory: about(
        'Every tone: ["1", "2", "3"], ["˥", "˧˥"], ["acute", "grave", "unmarked"], or the labels of their tier. [] for none.',
        v.pipe(v.array(v.pipe(v.string(), v.nonEmpty())), v.maxLength(MAX_TONES)),
      ),
      tier: about('The tier that holds the tones, if they have one of their own.', v.string()),
    }),
  ),
  toneConvention: about(
    'Whether tones are written before or after sandhi.',
    v.picklist(['citation', 'surface']),
  ),
  pitch: about(
    'F0 tracking.',
    v.strictObject({
      minHz: about('The lowest F0, in place of the automatic range.', hertz),
      maxHz: about('The highest F0, in place of the automatic range.', hertz),
      voicingThreshold: about(
        "Keep frames whose Kaldi probability of voicing is above this (the melody paper uses 0.85), in place of Intona's voicing decision.",
        share,
      ),
    }),
  ),
  speakers: about(
    'Who speaks in grids that do not say: a pattern for the end of a path, such as "{speaker}/*/*" or "{speaker}_*", or each speaker\'s files, such as {"Ann": "a_*"}.',
    v.union([
      v.pipe(
        v.string(),
        v.regex(
          /^(?=[^*]*(?:\*[^*]*){0,10}$)[^{}]*\{[^{}]+\}(?:[^{}]* \+ [^{}]*\{[^{}]+\})?[^{}]*$/,
          'A pattern has {speaker} once, and at most ten stars',
        ),
      ),
      v.record(v.string(), v.union([pathPattern, v.array(pathPattern)])),
    ]),
  ),
  pairing: about(
    "Where a grid's files lie, from the grid's folder. {folder} is that folder's name.",
    v.strictObject({
      grid: about('What grids add to the name, such as "{name}-checked".', nameTemplate),
      audio: about('The recording, such as "../wav/{name}.wav".', v.string()),
      pitch: about('The F0 file, such as "PF_{name}.Pitch".', nameTemplate),
    }),
  ),
  channels: about(
    'The audio channel of each speaker, counted from 1.',
    v.record(v.string(), v.pipe(v.number(), v.integer(), v.minValue(1))),
  ),
  mp3Clock: about(
    "Whose times the grids of MP3 recordings have, in place of what each grid's end tells.",
    v.picklist(['original', 'praat']),
  ),
  similarity: about('How contours are compared.', v.picklist(MEASURES)),
  suspicion: about('The least suspicion that is shown, by rule id.', v.record(v.string(), share)),
});

/** What a sample of a whole corpus shows of its language. */
export interface InferredLanguage {
  readonly languages: readonly { readonly id: string; readonly ground: string }[];
  /** The tones that its grids in any other language mark. */
  readonly tones?: readonly string[];
  readonly toneGround?: string;
  /** Most of those grids have no tones yet. */
  readonly isPartlyToned?: boolean;
}

/** A grid of a corpus has `inferred` beside its settings. */
export type Config = v.InferOutput<typeof configSchema> & {
  readonly inferred?: InferredLanguage;
  /** By tier name: the role that the corpus's tiers of that name have, or `none`. */
  readonly usualRoles?: Readonly<Record<string, string>>;
};
export type Profile = (typeof PROFILES)[number];
export type Measure = (typeof MEASURES)[number];

/** The channel that `channels` gives a speaker, counted from 0. */
export function channelSetFor(channels: Config['channels'] = {}, speaker: string): number | undefined {
  const found = Object.entries(channels).find(([name]) => name.normalize() === speaker.normalize());
  return found && found[1] - 1;
}
