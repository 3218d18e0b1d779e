import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mean, quantile } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { hzToSt } from '../../server/src/base/units';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { randomCodes } from '../support/melody';
import { ACCENT_SEARCH, sameAccent, sameTone, sameTune, TUNE_SEARCH } from '../support/neighbours';
import { INTONA, measure, report, scratch } from './measure';
import { busyMsOf, peakMbOf } from './process-tree';

const STARTER = ['--model', 'media/starter-melody.model'];
const MEASURES = {
  'contour distance': ['--measure', 'contour'],
  'the learned embedding': ['--measure', 'learned'],
  combined: ['--measure', 'combined'],
  "the corpus's embeddings": ['--measure', 'embedding'],
  "the starter model's embeddings": ['--measure', 'embedding', ...STARTER],
};

function byEachMeasure(corpus: string, search: string[], score: (rows) => string) {
  const env = { INTONA_CACHE_DIR: scratch() };
  for (const [name, options] of Object.entries(MEASURES)) {
    const { stdout } = measure([...INTONA, 'similar', corpusPath(corpus), ...search, ...options], { env });
    report(`${corpus}, ${name}`, score(JSON.parse(stdout)));
  }
}

const listed = (shares) =>
  Object.entries(shares)
    .map(([speakers, share]) => `${speakers} ${share.toFixed(1)}%`)
    .join(', ');

const tuneShares = (rows) => listed(sameTune(rows));

export function sameAccentAmongFiveNearest() {
  byEachMeasure('english-accents', ACCENT_SEARCH, (rows) => listed(sameAccent(rows)));
}

export function sameTuneAmongFiveNearest() {
  byEachMeasure('english-tunes', TUNE_SEARCH, tuneShares);
}

/** Euclidean distance between 20 even samples of the voiced frames, in semitones from the speaker's mean. */
export function sameTuneByPlainResampling() {
  const out = scratch();
  measure([...INTONA, 'pitch', corpusPath('english-tunes'), '--out', out]);
  const tracks = readdirSync(out, { recursive: true })
    .filter((name) => name.endsWith('.f0.tsv'))
    .map((name) => {
      const hz = readFileSync(join(out, name), 'utf8')
        .split('\n')
        .map((line) => Number(line.split('\t')[1]));
      const speaker = basename(name).split('_')[1];
      return {
        file: join(speaker, basename(name).replace('f0.tsv', 'TextGrid')),
        speaker,
        st: hz.filter((value) => value > 0).map(hzToSt),
      };
    });
  const points = tracks.map(({ speaker, st }) => {
    const meanSt = mean(tracks.flatMap((track) => (track.speaker === speaker ? track.st : [])));
    return Array.from({ length: 20 }, (_, at) => st[Math.round((at * (st.length - 1)) / 19)] - meanSt || 0);
  });
  const ranked = (distance) =>
    tracks.map(({ file }, one) => ({
      file,
      neighbours: tracks
        .map((track, other) => ({ file: track.file, distance: distance(one, other) }))
        .sort((a, b) => a.distance - b.distance),
    }));
  const random = new Random(1);
  report(
    'resampled contours',
    tuneShares(ranked((one, other) => Math.hypot(...points[one].map((st, at) => st - points[other][at])))),
  );
  report('chance', tuneShares(ranked(() => random.next())));
}

export function sameToneAmongFiveNearest() {
  const search = ['--all', '--unit', 'syllable', '--top', '10', '--format', 'json'];
  for (const corpus of ['mandarin-50', 'mandarin-tones']) {
    byEachMeasure(corpus, search, (rows) => `${sameTone(rows).toFixed(1)}%`);
  }
}

export function coldAndCachedSearch() {
  const env = { INTONA_CACHE_DIR: scratch() };
  for (const state of ['cold', 'cached']) {
    const run = measure([...INTONA, 'similar', corpusPath('mandarin-tones'), '--code', 'b=C'], { env });
    report(`mandarin-tones, ${state}`, `${run.wallSec.toFixed(2)} s, ${run.cpuSec.toFixed(2)} s of CPU`);
  }
}

async function timeHovers(folder: string, name: string, lines: number[], character: number) {
  const server = await startServer(folder, { cache: scratch() });
  const began = performance.now();
  await server.until(() => server.progress.some(({ value }) => value.kind === 'end'), 600_000);
  report('analysing the corpus', `${((performance.now() - began) / 1000).toFixed(1)} s`);
  await server.open(name);
  const hover = async (line: number) => {
    const sent = performance.now();
    const result = await server.ask('hover', name, { position: { line, character } });
    return { ms: performance.now() - sent, hasNeighbours: JSON.stringify(result).includes('Most similar') };
  };
  for (let tries = 0; tries < 1000 && !(await hover(lines[0])).hasNeighbours; tries++);
  const [times, cpuTimes] = [[], []];
  for (let run = 0; run < 300; run++) {
    const before = busyMsOf(server.pid);
    const { ms, hasNeighbours } = await hover(lines[run % lines.length]);
    if (!hasNeighbours) continue;
    times.push(ms);
    cpuTimes.push(busyMsOf(server.pid) - before);
  }
  for (const [what, values] of Object.entries({ elapsed: times, CPU: cpuTimes })) {
    const [median, slow] = [0.5, 0.95].map((share) => quantile(values, share).toFixed(1));
    report(
      `${values.length} hovers with neighbours, ${what}`,
      `median ${median} ms, 95th percentile ${slow} ms`,
    );
  }
  report("the server's peak memory", `${peakMbOf(server.pid).toFixed(0)} MB`);
  await server.stop();
}

export function hoversOnMandarin50() {
  const [folder, name] = [corpusPath('mandarin-50'), '000003.TextGrid'];
  const lines = readFileSync(join(folder, name), 'utf8').split('\n');
  const labels = lines.flatMap((line, index) => (/"[^"]+\d.?"/.test(line) ? [index] : []));
  return timeHovers(folder, name, labels, lines[labels[0]].length - 2);
}

export function hoversAmongAMillionContours() {
  const folder = scratch();
  const codes = randomCodes(1_000_300);
  writeFileSync(join(folder, 'open.melody'), codes.splice(0, 300).join('\n'));
  writeFileSync(join(folder, 'million.melody'), codes.join('\n'));
  return timeHovers(folder, 'open.melody', [...Array(300).keys()], 0);
}
