import { groupBy, tally } from '../../base/collections';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import { type GridOutline, outlineGrid } from '../../corpus/grid-outline';
import type { Paired } from '../../corpus/pairing';
import type { Guess } from '../../corpus/speakers/guesses';
import { LANGUAGE_IDS, languageNamed } from '../../languages';
import { OTHER } from '../../languages/general';
import type { Correction, Inference } from '../../protocol/inference';
import type { Analysis } from '../analysis';
import { scanGrids } from '../editing/scan';
import { describeConventions, describeRoles, listed, STATED } from './roles';

interface Outlined {
  readonly entry: Entry;
  readonly outline: GridOutline;
}

const PLACES: Record<Paired['by'], string> = {
  stated: 'where intona.json says',
  linked: 'linked by the file',
  beside: 'beside the grid',
  parallel: 'in a parallel folder',
  shared: 'in a folder that serves several grids of one name',
  lent: 'with another version of the grid',
  alone: 'alone in a folder with the grid',
  only: 'elsewhere under the same name',
  nearest: 'under the same name, in folders that differ',
  affix: 'under a name with a prefix or suffix',
  copy: 'the first of several microphones or copies',
};

/** `A`, `$L1`, `Speaker 2`: each file's transcriber starts anew. */
const PLACEHOLDER = /^\W?(?:[a-d]|(?:l|s|spk|speaker|doc)?[-_ ]?0?\d)$/i;
const MAY_DIFFER = '; a name may be another person in each file, so long files are normalised apart';

/** What the analysis has understood so far. Empty until the corpus has been surveyed. */
export function inferencesOf({ corpus, soundStage, results, inventory }: Analysis): Inference[] {
  const files = [...soundStage.files.values()].flatMap(({ entry, file: { outline } }) =>
    outline ? { entry, outline } : [],
  );
  return [...describe(corpus, files), ...describeConventions(results.conventions(), inventory)];
}

/** The same from the labels alone, but for a sample of the voices where the speakers are in doubt. */
export async function readInferences(
  corpus: Corpus,
  work: Work,
): Promise<{ inferences: Inference[]; unread: string[] }> {
  await corpus.speakers.listen();
  const files: Outlined[] = [];
  const unread = await scanGrids(corpus, corpus.files.grid, work.cancellation, (annotation) => {
    const entry = corpus.entry(annotation.path);
    const speeches = annotation.join(entry.passage)?.speeches(entry.config);
    files.push({ entry, outline: outlineGrid(annotation, speeches) });
    work.progress('Reading grids', files.length, corpus.files.grid.length);
    return undefined;
  });
  return { inferences: describe(corpus, files), unread };
}

function describe(corpus: Corpus, files: readonly Outlined[]): Inference[] {
  if (files.length === 0) return [];
  return [
    ...describeSpeakers(corpus, files),
    ...describePairing(
      files.map(({ entry }) => entry),
      corpus.files.audio.length > 0,
    ),
    ...describeLanguages(files),
    ...describeRoles(
      files.map(({ outline }) => outline),
      files[0].entry.config,
    ),
  ];
}

function describeSpeakers({ speakers }: Corpus, files: readonly Outlined[]): Inference[] {
  const namesIn = (names: readonly (string | undefined)[]): string => {
    const distinct = [...new Set(names)].filter((name) => name !== undefined);
    return `${countOf(distinct.length, 'speaker')}: ${listed(distinct)}`;
  };
  const inGrids = groupBy(
    files.flatMap(({ outline }) => outline.speakers),
    ({ by }) => by,
  );
  const named = [...inGrids].map(([by, own]): Inference => {
    const correction = {
      label: 'Name the speaker tier',
      key: ['tiers', 'speaker'],
      prompt: "The tier whose labels are the speakers' names",
    };
    return {
      topic: 'speakers',
      value: namesIn(own.map(({ name }) => name)),
      ground: by + (recursAsPlaceholder(own.map(({ name }) => name)) ? MAY_DIFFER : ''),
      corrections: [correction],
    };
  });
  const entries = files.filter(({ outline }) => outline.hasUnnamedSpeech).map(({ entry }) => entry);
  if (entries.length === 0) return named;

  const [chosen, ...others] = speakers.guesses;
  const statedCount = entries.filter(({ path }) => speakers.stated(path)).length;
  const voices = (guess: Guess): string => {
    const deviation = speakers.deviationOf(guess);
    return deviation === undefined
      ? ''
      : `; one speaker's files differ in F0 by ${deviation.toFixed(1)} semitones`;
  };
  const inferred = chosen.source + (chosen.pattern ? `, as "${chosen.pattern}"` : '') + voices(chosen);
  const rest = entries.length - statedCount;
  const where =
    entries.length < files.length
      ? `, in ${countOf(entries.length, 'file that names', 'files that name')} nobody`
      : '';
  const key = ['speakers'];
  const corrections: Correction[] = [
    ...(statedCount > 0 ? [chosen, ...others] : others).map((guess) => ({
      label: namesIn(guess.names),
      detail: guess.source + voices(guess),
      key,
      value: guess.pattern ?? { [guess.names[0] ?? '']: '*' },
    })),
    {
      label: 'Type a pattern',
      key,
      prompt: 'Where the name stands in a path, as in {speaker}/*/* or *_{speaker}_*',
    },
    ...(statedCount > 0 ? [{ label: 'Infer them', key }] : []),
  ];
  const ground =
    statedCount === 0
      ? inferred
      : rest === 0
        ? STATED
        : `${STATED}, but for ${countOf(rest, 'file')}: ${inferred}`;
  return [
    {
      topic: 'speakers',
      value: namesIn(entries.map((entry) => entry.defaultSpeaker)) + where,
      ground,
      corrections,
    },
    ...named,
  ];
}

function recursAsPlaceholder(names: readonly string[]): boolean {
  return [...tally(names)].some(([name, count]) => count > 1 && PLACEHOLDER.test(name));
}

function describePairing(entries: readonly Entry[], hasRecordings: boolean): Inference[] {
  const kinds = [
    {
      kind: 'audio',
      subject: 'recordings',
      example: '../wav/{name}.wav',
      ways: entries.flatMap(({ audioBy }) => audioBy ?? []),
    },
    {
      kind: 'pitch',
      subject: 'F0 files',
      example: 'PF_{name}.Pitch',
      ways: entries.flatMap(({ pitchBy }) => pitchBy ?? []),
    },
  ];
  return kinds
    .filter(({ kind, ways }) => kind === 'audio' || ways.length > 0)
    .map(({ kind, subject, example, ways }) => ({
      topic: 'recordings',
      subject,
      value: `for ${ways.length.toLocaleString('en')} of ${countOf(entries.length, 'grid')}`,
      ground:
        [...tally(ways)].map(([by, count]) => `${count.toLocaleString('en')} ${PLACES[by]}`).join(', ') ||
        (hasRecordings ? 'none has the name of a grid' : 'there are none in or near this folder'),
      corrections: [
        {
          label: 'Say where they lie',
          key: ['pairing', kind],
          prompt: `The path from a grid's folder, as in ${example}`,
        },
        { label: 'Say what grids add to the name', key: ['pairing', 'grid'], prompt: 'As in {name}-checked' },
        ...(ways.includes('stated') ? [{ label: 'Infer it', key: ['pairing', kind] }] : []),
      ],
    }));
}

function describeLanguages(files: readonly Outlined[]): Inference[] {
  const key = ['language'];
  return [...groupBy(files, ({ outline }) => outline.language)].flatMap(([id, own]): Inference[] => {
    const { language, profiles, inferred } = own[0].entry.config;
    const found = inferred?.languages.find((each) => each.id === id)?.ground;
    const isStated = language ?? profiles?.includes('mandarin');
    const spoken: Inference = {
      topic: 'language',
      value: own.length < files.length ? `${id}, in ${countOf(own.length, 'file')}` : id,
      ground: isStated
        ? STATED
        : (found ?? (id === OTHER ? 'the labels show none that Intona knows' : 'the labels')),
      corrections: [
        ...LANGUAGE_IDS.filter((other) => other !== id).map((value) => ({ label: value, key, value })),
        { label: 'Another language', key, prompt: "The language's name" },
        ...(language ? [{ label: 'Infer it', key }] : []),
      ],
    };
    return [spoken, ...(languageNamed(id).tones ? [] : describeTones(id, own))];
  });
}

function describeTones(id: string, files: readonly Outlined[]): Inference[] {
  const { lexicalTones, inferred } = files[0].entry.config;
  const key = ['lexicalTones', 'inventory'];
  const stated = lexicalTones?.inventory;
  const names = stated ?? (LANGUAGE_IDS.includes(id) ? undefined : inferred?.tones);
  if (!names) return [];
  const corrections = stated
    ? [{ label: 'Infer them', key }]
    : [
        { label: 'These are tones', detail: 'Judge them, whatever F0 shows', key, value: names },
        { label: 'These are no tones', key, value: [] },
      ];
  const unused =
    names.length === 0 || files.some(({ outline }) => outline.hasTones) ? '' : ', but no label has one';
  const ground = stated ? STATED + unused : `${inferred?.toneGround}; judged if F0 bears them out`;
  return [
    { topic: 'language', subject: 'lexical tones', value: names.join(', ') || 'none', ground, corrections },
  ];
}
