import { groupBy, tally } from '../../base/collections';
import { mean, sum } from '../../base/numbers';
import { idStrength, namesNoSpeaker, PERSON_WORD } from '../../prosody/speaker-names';
import { withoutUsualSuffix } from '../name-variants';
import { matchPattern } from './pattern';

/** One way to tell the speakers from the files' paths. */
export interface Guess {
  /** As `intona.json` would state it. Undefined where all the files are one speaker's. */
  readonly pattern?: string;
  /** Where the names stand, in words. */
  readonly source: string;
  /** For each path. Undefined where the pattern gives none. */
  readonly names: readonly (string | undefined)[];
  readonly score: number;
}

/** The scores that guesses start from. One that ends below that of a single speaker needs the voices' support. */
export const SCORES = {
  convention: 5,
  folder: 2.5,
  firstField: 1.5,
  group: 1.2,
  itemFolder: 1.1,
  oneSpeaker: 1,
  laterField: 0.5,
  unlikely: 0,
};
const MOST_LEVELS = 5;
const MOST_FIELDS = 8;
const SEPARATOR = /([-_. ]+)/;
const GROUP =
  /^(?:[fmw]|(?:fe)?males?|(?:wo)?m[ae]n|boys?|girls?|controls?|patients?|child(?:ren)?|adults?|young(?:er)?|old(?:er)?|(?:non-?)?natives?|learners?|[男女])$/i;
/** These may be a call's two sides or two groups, but also one person's two conditions or languages. */
const SIDE = /^(?:[ab]|l[12])$/i;
/** Names that say little by themselves: LibriSpeech's, LibriTTS's, IEMOCAP's and RAVDESS's. */
const CONVENTIONS = [
  { shape: /^\/[1-9]\d{1,3}-\d{2,6}-\d{4}$/, pattern: '{speaker}-*' },
  { shape: /^\/[1-9]\d{1,3}_\d{2,6}(?:_\d{6}){1,2}$/, pattern: '{speaker}_*' },
  { shape: /^\/Ses\d\d[FM]_\w+_[FM]\d{3}$/i, pattern: '{?????}* + *_{?}###' },
  { shape: /^\/0[1-3](?:-0\d){5}-\d\d$/, pattern: '*-{##}' },
];

/** The ways to tell the speakers of these plain paths, the likeliest first. */
export function guessSpeakers(paths: readonly string[]): Guess[] {
  const root = commonFolder(paths);
  const guesses = [...byFolders(paths, root), ...byFileNames(paths)];
  // A name that stands both in a folder and in the file's name is one guess, and a stronger one.
  const merged = [...groupBy(guesses, ({ names }) => names.join('/')).values()].map((same) => {
    const [folder, field] = [true, false].map((isFolder) =>
      same.find(({ pattern }) => pattern?.includes('/') === isFolder),
    );
    if (!folder || !field) return same[0];
    return {
      ...folder,
      source: `${folder.source} and the files' names`,
      score: folder.score + field.score,
    };
  });
  return [...withinGroups(merged), oneSpeaker(paths, root)].sort((a, b) => b.score - a.score);
}

/** Whether each name of a guess has its files under one name of another, which has fewer. */
export function splits({ names }: Guess, other: Guess): boolean {
  const wholeOf = new Map(names.map((name, at) => [name, other.names[at]]));
  return (
    names.every((name, at) => wholeOf.get(name) === other.names[at]) &&
    new Set(wholeOf.values()).size < wholeOf.size
  );
}

function areAll({ names }: Guess, kind: RegExp): boolean {
  return names.every((name = '') => kind.test(name));
}

/** Nobody is in two groups, so `female/01` and `male/01` are two people. */
function withinGroups(guesses: readonly Guess[]): Guess[] {
  const groups = guesses.filter((guess) => areAll(guess, GROUP) || areAll(guess, SIDE));
  const members = guesses.filter((guess) => !groups.includes(guess));
  const joined = groups.flatMap((group) =>
    members.flatMap((member): Guess[] => {
      if (splits(member, group)) return [];
      const names = member.names.map((name, at) => name && `${group.names[at]}-${name}`);
      const source = [...new Set([group.source, member.source])].join(' and ');
      const score = areAll(group, GROUP) ? member.score + 0.1 : Math.min(SCORES.unlikely, member.score);
      return [{ pattern: `${group.pattern} + ${member.pattern}`, source, names, score }];
    }),
  );
  return [
    ...members,
    ...joined,
    ...groups.map((group) =>
      areAll(group, GROUP) ? { ...group, score: Math.min(group.score, SCORES.group) } : group,
    ),
  ];
}

/** The nearest folder that is not named for a task or a kind of file. */
export function folderSpeaker(path: string): string {
  const folders = path.split('/').slice(0, -1).reverse();
  return folders.slice(0, 3).find((name) => name && !namesNoSpeaker(name)) ?? folders.at(0) ?? '';
}

function oneSpeaker(paths: readonly string[], root: string): Guess {
  const [field] = stemIn(paths[0] ?? '').split(SEPARATOR);
  const isInNames =
    (idStrength(field) >= 3 || (root.split('/').slice(-2, -1)[0] === field && !namesNoSpeaker(field))) &&
    paths.every((path) => stemIn(path).split(SEPARATOR)[0] === field);
  const name = isInNames ? field : folderSpeaker(`${root}/`);
  const score = SCORES.oneSpeaker + (idStrength(name) >= 3 ? SCORES.folder : 0);
  return { source: 'no folder or part of a name tells several apart', names: paths.map(() => name), score };
}

function byFolders(paths: readonly string[], root: string): Guess[] {
  const folders = paths.map((path) =>
    path
      .slice(root.length + 1)
      .split('/')
      .slice(0, -1),
  );
  const depths = [...new Set(folders.map(({ length }) => length))];
  const top = root.slice(root.lastIndexOf('/') + 1);
  const guesses: Guess[] = [];
  for (let level = 0; level < Math.min(MOST_LEVELS, Math.max(...depths)); level++) {
    const add = (wholePattern: string, indexIn: (own: string[]) => number, bonus = 0): void => {
      const whole = folders.map((own): string | undefined => own[indexIn(own)]);
      const separator = separatorBeforeTask(whole);
      const names = separator ? whole.map((name) => name?.split(separator)[0]) : whole;
      const pattern = separator
        ? wholePattern.replace('}', `}${separator.replace('#', '[#]')}*`)
        : wholePattern;
      const parents = folders.map((own) =>
        own.slice(0, Math.max(0, indexIn(own))).findLast((name) => !namesNoSpeaker(name)),
      );
      const score = areItemFolders(paths, whole, parents)
        ? SCORES.itemFolder
        : SCORES.folder + bonus + nestingScore(names, parents) + 0.5 * sharedItems(paths, names);
      guesses.push(...scored({ pattern, source: 'the folders', names, score }));
    };
    add(`{speaker}${'/*'.repeat(level + 1)}`, (own) => own.length - 1 - level);
    if (depths.length === 1) continue;
    // Where most folders of a level hold files themselves, the subfolders of the others are parts of a speaker's.
    const countOf = (own: string[][]): number => new Set(own.map((names) => names[level])).size;
    const holding = countOf(folders.filter(({ length }) => length === level + 1)) / countOf(folders);
    add(`${top}/${'*/'.repeat(level)}{speaker}/**`, () => level, holding > 0.5 ? 0.5 : 0);
  }
  return guesses;
}

/** The `_` of folders such as `ann_day1`, `P01_reading` and EMU's `ann_ses`; and the `#` of `singer#song`. */
function separatorBeforeTask(names: Guess['names']): string | undefined {
  const distinct = [...new Set(names)].filter((name) => name !== undefined);
  if (distinct.every((name) => /.#./.test(name))) return '#';
  return [...'_- '].find((separator) =>
    distinct.every((name) => {
      const [person, ...rest] = name.split(separator);
      return rest.length > 0 && !namesNoSpeaker(person) && namesNoSpeaker(rest.join(separator));
    }),
  );
}

/** A folder for each file, named after it as EMU's `x_bndl` is, or after an item that several speakers say. */
function areItemFolders(paths: readonly string[], names: Guess['names'], parents: Guess['names']): boolean {
  if (new Set(names.map((name, at) => `${parents[at]}/${name}`)).size < paths.length) return false;
  return new Set(names).size < paths.length || names.every((name, at) => name?.includes(stemIn(paths[at])));
}

/** Folders that recur under several others are more often tasks. Those that do not are the members of a group. */
function nestingScore(names: Guess['names'], parents: Guess['names']): number {
  const [nameCount, parentCount] = [new Set(names).size, new Set(parents).size];
  if (parentCount < 2) return 0;
  if (names.every((name, at) => name?.includes(parents[at] ?? ''))) return -0.5;
  const recurs = new Set(names.map((name, at) => `${parents[at]}/${name}`)).size > 1.3 * nameCount;
  return recurs && nameCount < Math.max(4, 2 * parentCount) ? -0.2 : 0.2;
}

/** Speakers tend to say the same items, and tasks to have their own: the share of items that occur under several names. */
function sharedItems(paths: readonly string[], names: Guess['names']): number {
  const byItem = groupBy(paths.keys(), (at) => stemIn(paths[at]).replace(names[at] ?? '', ''));
  const shared = [...byItem.values()].filter((files) => files.some((at) => names[at] !== names[files[0]]));
  return sum(shared.map(({ length }) => length)) / paths.length;
}

function byFileNames(paths: readonly string[]): Guess[] {
  const stems = paths.map((path) => `/${stemIn(path)}`);
  const items = [...new Set(stems.map(withoutUsualSuffix))];
  const shapes = groupBy(items, (stem) => stem.replace(/[^-_. ]+/g, '*').slice(0, 4));
  const [typical = ''] = [...shapes.values()].sort((a, b) => b.length - a.length).at(0) ?? [];
  const guesses: Guess[] = [];
  for (const { pattern } of CONVENTIONS.filter(({ shape }) => shape.test(typical))) {
    const names = stems.map((stem) => matchPattern(pattern, stem));
    guesses.push({ pattern, source: "the files' names", names, score: SCORES.convention });
  }
  if (guesses.length > 0) return guesses;
  let isFirst = true;
  for (const { pattern, before, isFixedWidth } of fieldsOf(typical.slice(1))) {
    const names = stems.map((stem) => matchPattern(pattern, stem));
    const nameCount = new Set(names).size;
    if (nameCount < 2) continue;
    const isSure = PERSON_WORD.test(before) || names.every((name = '') => idStrength(name) >= 3);
    const isNumber = names.every((name = '0') => /^\d+$/.test(name));
    if (!isSure && paths.length < 2 * nameCount) continue;
    // Numbers count repetitions at the end of a name, trials after a word such as `take`, and items where each has few files.
    const isCounter =
      isNumber &&
      !isSure &&
      (pattern.endsWith('}') ||
        (namesNoSpeaker(before) && !/\d/.test(before)) ||
        paths.length < 5 * nameCount);
    const isUnlikely = isFixedWidth === true || isCounter;
    const start = isUnlikely ? SCORES.unlikely : isFirst ? SCORES.firstField : SCORES.laterField;
    const score = start + (PERSON_WORD.test(before) ? 3 : 0);
    const found = scored({ pattern, source: "the files' names", names, score });
    guesses.push(...found);
    isFirst &&= found.length === 0 || isUnlikely || areAll(found[0], GROUP);
  }
  return guesses;
}

/** The parts of a name that may be a speaker, each with the word before it. */
function fieldsOf(stem: string): { pattern: string; before: string; isFixedWidth?: boolean }[] {
  const parts = stem.split(SEPARATOR).slice(0, 2 * MOST_FIELDS);
  if (parts.length > 1) {
    return parts.flatMap((_, at) => {
      if (at % 2 === 1) return [];
      const head = parts.slice(0, at).map((part, index) => (index % 2 === 1 ? part : '*'));
      const tail = at + 1 < parts.length ? `${parts[at + 1]}*` : '';
      return { pattern: `${head.join('')}{speaker}${tail}`, before: parts[at - 2] ?? '' };
    });
  }
  // Without separators: AISHELL's `BAC009S0150W0001` and `SSB00050001`, `rl001`, Buckeye's `s0101a`, Emo-DB's `03a01Fa`.
  const fixed = (start: number, length: number): string => `${'?'.repeat(start)}{${'?'.repeat(length)}}*`;
  const allRuns = [...stem.matchAll(/\p{L}+\d+(?=\p{L}+\d)/gu)];
  // What follows an id describes its speaker, as in the Seoul Corpus's `s01m16f1`.
  const runs = allRuns.slice(0, allRuns.findIndex(([run]) => idStrength(run) > 0) + 1 || MOST_FIELDS);
  const number = /^\d+(?=\p{L}+\d)/u.exec(stem)?.[0];
  const widths = /^\p{L}+\d|\d\d$/u.test(stem)
    ? [5, 4, 3, 2].map((rest) => stem.length - rest).filter((width) => width > 1)
    : [];
  return [
    ...runs.map(({ 0: run, index }) => ({ pattern: fixed(index, run.length), before: '' })),
    ...(/^\p{L}{2,}\d+$/u.test(stem) ? [{ pattern: '{speaker}#*', before: '' }] : []),
    ...(number ? [{ pattern: fixed(0, number.length), before: '' }] : []),
    ...widths.map((width) => ({ pattern: fixed(0, width), before: '', isFixedWidth: true })),
  ];
}

/** Adds what the names themselves say. Gives nothing if they do not tell speakers apart. */
function scored(guess: Guess): Guess[] {
  const names = guess.names.map((name) => (name && !namesNoSpeaker(name) ? name : undefined));
  const distinct = [...tally(names).keys()].filter((name) => name !== undefined);
  const covered = names.filter(Boolean).length / names.length;
  if (distinct.length < 2 || covered <= 0.5) return [];
  return [{ ...guess, names, score: guess.score + mean(distinct.map(idStrength)) - 3 * (1 - covered) }];
}

function stemIn(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function commonFolder(paths: readonly string[]): string {
  let folder = paths[0] ?? '';
  const isCommon = (path: string): boolean => path.startsWith(folder) && path[folder.length] === '/';
  while (folder !== '' && !paths.every(isCommon))
    folder = folder.slice(0, Math.max(0, folder.lastIndexOf('/')));
  return folder;
}
