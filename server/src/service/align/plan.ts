// Finds what there is to align: phones, tiers of utterances, and transcripts beside recordings.
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../base/collections';
import { attempt, UserError } from '../../base/errors';
import { takingTurns, type Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import { extensionOf, stemOf } from '../../corpus/file-kinds';
import { isRoot } from '../../corpus/roots';
import { itemsOrNone } from '../../corpus/workspace';
import { itemsOf } from '../../textgrid/items';
import { mayBeWord } from '../../prosody/labels';
import { readTierName, splitSpeaker } from '../../prosody/tier-names';
import { TierSample } from '../../prosody/tier-sample';
import { decodeText } from '../../textgrid/encoding';
import { mention } from '../../textgrid/spelling';
import type { Dictionary } from './dictionary';
import { type FileAlignment, type Job, type Transcript, unaligned } from './job';
import { wordsOf } from './pronounce';

/** A job whose words are still text. */
export type Plan = Omit<Job, 'transcripts'> & { readonly transcripts: readonly Transcript<string>[] };

export interface PlanOptions {
  readonly dictionary?: Dictionary;
  /** The tiers that hold utterances, where their names do not say so. */
  readonly tiers?: readonly string[];
}

/** In order of preference, as in MFA. */
const TRANSCRIPT_EXTENSIONS = ['lab', 'txt'];
/** A dictionary of a million words has a quarter of this. */
const MAX_TEXT_BYTES = 128 * 2 ** 20;
/** HTK's label files have this extension too. */
const TIMED_LINE = /^\s*\d[\d.]*\s+\d[\d.]*\s+\S/;

export async function planCorpus(
  corpus: Corpus,
  options: PlanOptions,
  work: Work,
): Promise<{ plans: Plan[]; refused: FileAlignment[] }> {
  const [plans, refused]: [Plan[], FileAlignment[]] = [[], []];
  const isTranscript = (path: string): boolean => TRANSCRIPT_EXTENSIONS.includes(extensionOf(path));
  const grids = corpus.files.grid.filter((path) => !isTranscript(path)).map((path) => corpus.entry(path));
  const transcripts = transcriptsNear(corpus, [...corpus.files.audio, ...corpus.files.grid]);
  const gridded = new Set(grids.flatMap(({ path, audioPath = path }) => [baseOf(path), baseOf(audioPath)]));
  const recordings = groupBy(corpus.files.audio, baseOf);
  // A folder's .txt files may be anything, so only a .lab or a file that was asked for is missed without its recording.
  const wanted = [...transcripts.values()].filter(
    (path) => isRoot(corpus.roots, path) || (extensionOf(path) === 'lab' && corpus.contains(path)),
  );
  const bare = [...new Set([...recordings.keys(), ...wanted.map(baseOf)])].filter(
    (base) => !gridded.has(base),
  );
  const entries = bare.sort().map((base) => {
    const entry = corpus.entry(`${base}.TextGrid`);
    return { ...entry, audioPath: entry.audioPath ?? recordings.get(base)?.[0] };
  });
  const pairedElsewhere = new Set(
    entries.flatMap(({ path, audioPath = path }) =>
      baseOf(path) === baseOf(audioPath) ? [] : baseOf(audioPath),
    ),
  );

  const all = [...grids, ...entries.filter(({ path }) => !pairedElsewhere.has(baseOf(path)))];
  const takeTurn = takingTurns(work.cancellation);
  for (const [index, entry] of all.entries()) {
    const transcript =
      transcripts.get(baseOf(entry.path)) ?? transcripts.get(baseOf(entry.audioPath ?? entry.path));
    const exists = index < grids.length || corpus.workspace.stat(entry.path) !== undefined;
    attempt(
      () =>
        plans.push(
          planFile(corpus, entry, exists ? corpus.annotation(entry.path) : undefined, transcript, options),
        ),
      (cause) => refused.push(unaligned(entry.path, cause)),
    );
    work.progress('Reading transcripts', index + 1, all.length);
    await takeTurn();
  }
  return { plans, refused };
}

function baseOf(path: string): string {
  return join(dirname(path), stemOf(path));
}

/** The transcripts in the folders of some files, by their paths without extension. */
function transcriptsNear({ workspace }: Corpus, paths: readonly string[]): Map<string, string> {
  const files = [...new Set(paths.map((path) => dirname(path)))].flatMap((folder) =>
    itemsOrNone(workspace, folder).flatMap(({ name, isFolder }) =>
      isFolder || name.startsWith('._') ? [] : join(folder, name),
    ),
  );
  return new Map(
    TRANSCRIPT_EXTENSIONS.toReversed().flatMap((extension) =>
      files.filter((path) => extensionOf(path) === extension).map((path) => [baseOf(path), path] as const),
    ),
  );
}

function planFile(
  corpus: Corpus,
  entry: Entry,
  annotation: Annotation | undefined,
  transcriptPath: string | undefined,
  options: PlanOptions,
): Plan {
  if (annotation?.fault) throw new UserError(`it has a fault. ${annotation.fault.message}`);
  const plan = { entry, gridEnd: annotation?.grid.end };
  if (annotation?.speeches.some(({ phones }) => phones.length > 0)) return { ...plan, transcripts: [] };
  if (!entry.audioPath) throw new UserError('it has no usable recording');
  const transcripts = annotation ? transcriptTiers(annotation, options) : [];
  if (transcripts.length > 0) return { ...plan, transcripts };
  if (!transcriptPath) {
    const files = `no ${stemOf(entry.path)}.lab or .txt lies beside ${basename(entry.audioPath)}`;
    throw new UserError(annotation ? `it has no tier of phones or utterances, and ${files}` : files);
  }

  const name = basename(transcriptPath);
  const text = readText(corpus, transcriptPath);
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  if (lines.length > 0 && lines.every((line) => TIMED_LINE.test(line)))
    throw new UserError(`${name} holds times and labels, not a transcript`);
  const words = wordsOf(text, options.dictionary);
  const whole = { start: annotation?.grid.start ?? 0, end: annotation?.grid.end ?? Infinity, words };
  return {
    ...plan,
    transcripts: [
      { speaker: entry.defaultSpeaker, tiers: newNames(annotation, '', true), utterances: [whole] },
    ],
  };
}

/** A transcript or a dictionary. */
export function readText(corpus: Corpus, path: string): string {
  const name = basename(path);
  if ((corpus.workspace.stat(path)?.size ?? 0) > MAX_TEXT_BYTES)
    throw new UserError(`${name} is larger than ${MAX_TEXT_BYTES / 2 ** 20} MB`);
  const { text, isEncodingAssumed } = decodeText(corpus.workspace.read(path), corpus.config(path).encoding);
  if (isEncodingAssumed)
    throw new UserError(`${name} is not UTF-8. Save it so, or name its "encoding" in intona.json`);
  if (text.includes('\0')) throw new UserError(`${name} is not text`);
  return text;
}

/** Each speaker's tier of words, else of utterances. Where no name says which, every tier is a speaker's, as in MFA. */
function transcriptTiers(
  annotation: Annotation,
  { dictionary, tiers: chosen }: PlanOptions,
): Transcript<string>[] {
  const { grid, layout } = annotation;
  const names = grid.tiers.map(({ name }) => readTierName(splitSpeaker(name).rest));
  const absent = chosen?.find(
    (name) => !grid.tiers.some((tier) => tier.name === name && tier.kind === 'interval'),
  );
  if (absent !== undefined && !chosen?.some((name) => grid.tiers.some((tier) => tier.name === name)))
    throw new UserError(`it has no interval tier ${mention(absent)}`);
  const withText = [...grid.tiers.keys()].filter((tier) => {
    const { kind, labels } = grid.tiers[tier];
    return kind === 'interval' && labels.some((label) => /\p{L}/u.test(label) && !layout.isPause(label));
  });
  const isWords = (tier: number): boolean =>
    names[tier]?.role === 'words' && !new TierSample(grid.tiers[tier], layout.isPause).isRunningText;
  const named = withText
    .filter((tier) => ['words', 'phrases', 'transcript'].includes(names[tier]?.role ?? ''))
    .sort((a, b) => Number(isWords(b)) - Number(isWords(a)));
  const speakerOf = (tier: number): string => splitSpeaker(grid.tiers[tier].name).speaker;
  const tiers = chosen
    ? withText.filter((tier) => chosen.includes(grid.tiers[tier].name))
    : named.length > 0
      ? Array.from(groupBy(named, speakerOf).values(), ([first]) => first)
      : withText.filter((tier) => ['syllables', 'characters', undefined].includes(names[tier]?.role));

  return tiers.map((tier) => {
    const { name } = grid.tiers[tier];
    const speaker = speakerOf(tier) || (tiers.length > 1 ? name : '');
    const utterances = itemsOf(grid.tiers[tier])
      .map(({ label, ...times }) => ({
        ...times,
        words: layout.isPause(label) && !mayBeWord(label) ? [] : wordsOf(label, dictionary),
      }))
      .filter(({ words }) => words.length > 0);
    const { syllables = -1 } = layout.roles.find((own) => own.speaker === speakerOf(tier)) ?? {};
    const syllableEnds = grid.tiers[syllables]?.ends;
    return { speaker, tiers: newNames(annotation, speaker, !isWords(tier)), utterances, syllableEnds };
  });
}

/** As MFA names them. No tier that is there is ever replaced, so a name that is taken gives a draft. */
function newNames(
  annotation: Annotation | undefined,
  speaker: string,
  needsWords: boolean,
): Transcript['tiers'] {
  const nameFor = (role: string): string => {
    const name = speaker ? `${speaker} - ${role}` : role;
    return annotation?.grid.tiers.some((tier) => tier.name === name) ? draftName(name) : name;
  };
  return { words: needsWords ? nameFor('words') : undefined, phones: nameFor('phones') };
}

/** Such a tier gets no role, so that no model learns from it. */
export function draftName(name: string): string {
  return `draft aligned ${name}`;
}
