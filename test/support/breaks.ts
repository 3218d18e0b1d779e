import { Cancellation } from '../../server/src/base/cancel';
import { Random } from '../../server/src/base/random';
import { Corpus } from '../../server/src/corpus/corpus';
import { loadTakes } from '../../server/src/corpus/takes';
import { nodeHost } from '../../server/src/host';
import { judge } from '../../server/src/judges/break';
import { textOf } from '../../server/src/judges/break/text';
import { inferLayout } from '../../server/src/prosody/layout';
import { buildSpeeches } from '../../server/src/prosody/structure';
import { surveyCorpus } from '../../server/src/service/models/survey';
import { readGrid } from '../../server/src/textgrid/read';
import { corpusPath } from './corpora';
import { grid } from './grids';
import { crossJudge as crossJudgeWith } from './takes';

/** The first speaker's take of a grid, or of a grid's text, without sound. */
export function takeOf(data, { path = 'x.TextGrid', config = {} } = {}) {
  const read = typeof data === 'string' ? readGrid(data) : data;
  const [speech] = buildSpeeches(read, inferLayout(read, config), config);
  return { path, speaker: '', config, grid: read, speech };
}

export const breaksOf = ({ speech }) => speech.syllables.map(({ breakAfter }) => breakAfter);

export const withBreaks = (take, labels) => ({
  ...take,
  speech: {
    ...take.speech,
    syllables: take.speech.syllables.map((syllable, index) => ({ ...syllable, breakAfter: labels[index] })),
  },
});

export const FORMS = ['points', '#points', 'intervals', 'digits', '#words', 'tiers'];

/** A Mandarin grid with its breaks in one of the FORMS. Each syllable has `character`, `pinyin`, `start`, `end` and `level`. */
export function gridInForm(syllables, form: string) {
  const unitsOf = (least: number, labelOf) => {
    const rows = [];
    for (let [from, to] = [0, 0]; to < syllables.length; to++) {
      const { level, end } = syllables[to];
      if (level < least && to < syllables.length - 1) continue;
      const text = syllables.slice(from, to + 1).map(({ character }) => character);
      const reached = syllables[from - 1]?.end ?? 0;
      if (reached < syllables[from].start) rows.push(`${reached} ${syllables[from].start} ""`);
      rows.push(`${syllables[from].start} ${end} "${labelOf(text.join(''), level, syllables[to])}"`);
      from = to + 1;
    }
    return rows;
  };
  const characters = unitsOf(0, (text) => text);
  const points = (prefix: string) =>
    syllables.filter(({ level }) => level).map(({ end, level }) => `${end} "${prefix}${level}"`);
  const tiers = {
    points: { characters, breaks: points('') },
    '#points': { characters, breaks: points('#') },
    intervals: { characters, breaks: unitsOf(1, (_text, level) => level) },
    digits: { Word: unitsOf(0, (text, level) => text + (level || '')) },
    '#words': { words: unitsOf(1, (text, level) => `${text}#${level}`) },
    tiers: {
      characters,
      PW: unitsOf(1, (text) => text),
      PPh: unitsOf(2, (text) => text),
      IPh: unitsOf(3, () => 'IP'),
    },
  };
  return grid({ pinyin: unitsOf(0, (_text, _level, { pinyin }) => pinyin), ...tiers[form] });
}

/** The takes of a real corpus, or of its first files. */
export async function realTakes(set: string, fileCount = Infinity) {
  const host = nodeHost();
  const cancellation = new Cancellation();
  const corpus = new Corpus(host, [corpusPath(set)]);
  const hasAudio = corpus.entries()[0].audioPath;
  const entries = hasAudio
    ? (await surveyCorpus(corpus, { cancellation, progress() {} }, true)).entries
    : corpus.entries();
  const takes = [];
  for (const entry of entries.slice(0, fileCount))
    takes.push(...(await loadTakes({ ...host, cancellation }, entry, true)).takes);
  await host.jobs.close();
  return takes;
}

export const crossJudge = (takes) => crossJudgeWith(judge, takes);

/** Ways to corrupt 1% of the inner junctures. */
export const PLANTINGS = {
  'a break deleted, or a 1 or 2 added': (label, random) =>
    random.next() >= 0.01 ? label : label === '0' ? random.pick(['1', '2']) : '0',
  // Two junctures in five have a break, so this too is 1% of all.
  'a break one level off': (label, random) =>
    label === '0' || random.next() >= 0.0245
      ? label
      : String(Number(label) + ({ 1: 1, 4: -1 }[label] ?? random.pick([-1, 1]))),
};

/** Plants errors, trains on the result, and ranks all the assessments. */
export function findPlantedBreaks(takes, plant, seed = 1) {
  const random = new Random(seed);
  const truth = new Map(takes.map((take) => [take.path, breaksOf(take)]));
  const corrupted = takes.map((take) =>
    withBreaks(
      take,
      breaksOf(take).map((label, index, all) => (index === all.length - 1 ? label : plant(label, random))),
    ),
  );
  const ranked = crossJudge(corrupted)
    .cases.flatMap(({ take, assess }) =>
      assess(take).map(({ suspicion, given }, index) => ({
        suspicion,
        isPlanted: given !== truth.get(take.path)[index],
      })),
    )
    .sort((a, b) => b.suspicion - a.suspicion);
  const plantedAmong = (count: number) => ranked.slice(0, count).filter(({ isPlanted }) => isPlanted).length;
  const planted = plantedAmong(ranked.length);
  const shown = ranked.filter(({ suspicion }) => suspicion >= judge.threshold).length;
  return {
    ranked,
    planted,
    top50: plantedAmong(50) / 50,
    topK: plantedAmong(planted) / planted,
    shown,
    plantedShown: plantedAmong(shown),
  };
}

/** Makes each single edit in turn, and gives for each kind of edit how many were made and how many were flagged. */
export function flagSingleEdits(cases) {
  const counts = {};
  const note = (kind: string, isFlagged: boolean) => {
    counts[kind] ??= { made: 0, flagged: 0 };
    counts[kind].made++;
    counts[kind].flagged += Number(isFlagged);
  };
  for (const { take, assess } of cases) {
    const labels = breaksOf(take);
    const { words } = textOf(take.speech, true);
    const edit = (kind: string, index: number, label: string) =>
      note(kind, assess(withBreaks(take, labels.with(index, label)))[index].suspicion >= judge.threshold);
    take.speech.syllables.slice(0, -1).forEach(({ pauseAfterSec }, index) => {
      const [label, place] = [labels[index], words[index].to > index + 1 ? 'inside a word' : 'between words'];
      if (label === '0') for (const added of ['1', '2']) edit(`${added} added ${place}`, index, added);
      else if (pauseAfterSec > 0) edit('deleted before a pause', index, '0');
      else edit(`${label === '1' ? '1' : '2 or 3'} deleted, no pause`, index, '0');
    });
  }
  return counts;
}
