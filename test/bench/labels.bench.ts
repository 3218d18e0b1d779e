import { readdirSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { sum } from '../../server/src/base/numbers';
import { corpusPath } from '../support/corpora';
import { joinFiles, LABEL_SETS, LABELS_ALONE, plantedAt, plantLabels, testSpeakers } from '../support/labels';
import { INTONA, measure, percent, PRAAT, report, scratch } from './measure';

/** Enough for about 150 planted labels of the test speakers. */
const PLANTINGS = { 'english-tunes': 24, 'english-accents': 5 };
const cache = scratch();
const run = (...args: string[]) => measure([...INTONA, ...args], { env: { INTONA_CACHE_DIR: cache } }).stdout;

/** The strongest first. */
function suspectsIn(folder: string, tier: string) {
  writeFileSync(join(folder, 'intona.json'), LABELS_ALONE);
  return JSON.parse(run('check', folder, '--format', 'json', '--suspects', '1000'))
    .findings.filter((finding) => finding.rule === 'suspect-label' && finding.tier === tier)
    .sort((a, b) => b.suspicion - a.suspicion);
}

function countHits(findings, planted) {
  const hits = plantedAt(findings, planted);
  const isShown = (at: number) => findings[at].severity !== 'hint';
  return {
    planted: planted.length,
    inTop: hits.slice(0, planted.length).filter(Boolean).length,
    shown: findings.filter((_, at) => isShown(at)).length,
    found: hits.filter((hit, at) => hit && isShown(at)).length,
    mended: hits.filter((hit, at) => isShown(at) && hit?.truth === findings[at].suggested).length,
  };
}

function reportHits(what: string, runs: ReturnType<typeof countHits>[]) {
  const [planted, inTop, shown, found, mended] = Object.keys(runs[0]).map((key) =>
    sum(runs.map((own) => own[key])),
  );
  const shares = [inTop / planted, found / planted, found / shown, mended / found].map(percent).join(', ');
  report(`${what}: top k, shown, planted of shown, mended`, `${shares} (${planted} planted)`);
}

export function plantedLabels() {
  for (const [set, { corpus, tier }] of Object.entries(LABEL_SETS)) {
    const isTested = (path: string) =>
      testSpeakers(corpus).some((speaker) => path.split(sep).includes(speaker));
    const runs = Array.from({ length: PLANTINGS[corpus] ?? 1 }, (_, at) => {
      const folder = scratch();
      const planted = plantLabels(set as never, folder, { seed: 101 + at });
      const findings = suspectsIn(folder, tier);
      return [
        countHits(
          findings.filter(({ file }) => isTested(file)),
          planted.filter(({ name }) => isTested(name)),
        ),
        countHits(findings, planted),
      ];
    });
    ['test speakers', 'all speakers'].forEach((who, at) =>
      reportHits(
        `${set}, ${who}`,
        runs.map((own) => own[at]),
      ),
    );
  }
}

export function sources() {
  for (const set of Object.keys(LABEL_SETS).filter((name) => name !== 'common tunes')) {
    const folder = scratch();
    plantLabels(set as never, folder, { share: 0 });
    const tables = JSON.parse(
      run('evaluate', 'label', folder, '--tier', LABEL_SETS[set].tier, '--format', 'json'),
    );
    for (const [source, accuracy, , bits] of tables.at(-1).rows)
      report(`${set}: ${source}`, `${accuracy}% predicted, ${bits.toFixed(0)} bits in 100 labels`);
  }
}

export async function oneRecording() {
  const runs = [];
  for (const seed of [101, 102, 103]) {
    const corpus = scratch();
    const planted = plantLabels('accents', corpus, { seed });
    for (const speaker of testSpeakers('english-accents')) {
      const folder = scratch();
      const moved = await joinFiles(corpus, speaker, folder, planted);
      runs.push(countHits(suspectsIn(folder, 'phono'), moved));
    }
  }
  reportHits("accents, one speaker's three minutes", runs);
}

export function untouchedLabels() {
  const made = ['tunes', 'Mboshi tones', 'Mandarin tones'].map((set) => {
    const folder = scratch();
    plantLabels(set as never, folder, { share: 0 });
    writeFileSync(join(folder, 'intona.json'), LABELS_ALONE);
    return folder;
  });
  for (const folder of [corpusPath('english-accents'), ...made]) {
    const lines = run('check', folder, '--all').split('\n');
    for (const line of lines.filter((own) => own.startsWith('suspect-label on'))) report(line, '');
    report('Flags', `${lines.filter((line) => line.endsWith('[suspect-label]')).length}`);
  }
}

export function untouchedFindings() {
  for (const corpus of ['english-accents', 'english-tunes', 'english-read', 'mandarin-50']) {
    const { files, findings } = JSON.parse(run('check', corpusPath(corpus), '--format', 'json'));
    const { length } = findings.filter(
      ({ rule, severity }) => severity !== 'hint' && rule !== 'suspect-alignment',
    );
    report(
      `${corpus}: findings above hint, alignment aside`,
      `${length}, or ${((100 * length) / files).toFixed(1)} in 100 sentences`,
    );
  }
}

export function coldCheck() {
  const folder = corpusPath('english-accents');
  const script = join(scratch(), 'track.praat');
  const recordings = (readdirSync(folder, { recursive: true }) as string[]).filter((name) =>
    name.endsWith('.flac'),
  );
  writeFileSync(
    script,
    recordings
      .map(
        (name) =>
          `s = Read from file: "${join(folder, name)}"\np = To Pitch: 0.01, 75, 600\nremoveObject: s, p\n`,
      )
      .join(''),
  );
  const praat = measure([PRAAT, '--run', script]).cpuSec;
  report("Praat's F0 alone", `${praat.toFixed(1)} s of CPU`);
  for (const args of [['pitch', '--out', scratch()], ['check', '--no-models'], ['check']]) {
    const { cpuSec } = measure([...INTONA, ...args, folder]);
    report(
      `intona ${args.slice(0, args[0] === 'check' ? 2 : 1).join(' ')}`,
      `${cpuSec.toFixed(1)} s of CPU, ${(cpuSec / praat).toFixed(1)} times Praat's`,
    );
  }
}
