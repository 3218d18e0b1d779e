// Settings were chosen on mandarin-tones' S0150, and on mboshi's kouarata and every second file of abiayi.
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mean, sum } from '../../server/src/base/numbers';
import { writeGrid } from '../../server/src/textgrid/write';
import { corpusPath } from '../support/corpora';
import { copyPhones, gridsIn, isPlanted, labelAt, phonesOf, wrongTones } from '../support/tones';
import { heldOutAccuracy, NO_TONES, NOTATIONS, rewriteCorpus, toneAt } from '../support/tone-notations';
import { INTONA, measure, percent, report, scratch } from './measure';

const SEEDS = [1, 2, 3];
const env = { INTONA_CACHE_DIR: scratch() };

function toneFlags(folder: string, ...options: string[]) {
  const { stdout } = measure([...INTONA, 'check', folder, ...options, '--format', 'json'], { env });
  return JSON.parse(stdout).findings.filter(({ rule }) => rule === 'suspect-tone');
}

/**
 * @param sources For each seed, the folder whose phones are copied.
 * @param counts Whether a file counts towards the figure. All are trained on.
 */
function reportPlanted(
  title: string,
  sources: string[],
  share: number,
  speakers = /./,
  counts: (name: string) => boolean = () => true,
) {
  const runs = sources.map((source, at) => {
    const folder = scratch();
    writeFileSync(join(folder, 'intona.json'), '{ "rules": { "suspect-alignment": "off" } }');
    const tones = copyPhones(source, folder, wrongTones(SEEDS[at], share), (_index, name) =>
      speakers.test(name),
    );
    const isCounted = ({ file }) => counts(basename(file));
    const k = tones.filter(isPlanted).filter(isCounted).length;
    const top = toneFlags(folder, '--suspects', `${3 * k}`)
      .filter(isCounted)
      .sort((a, b) => b.suspicion - a.suspicion)
      .slice(0, k);
    const shown = top.filter(({ severity }) => severity !== 'hint');
    const planted = (flags) => flags.filter((flag) => isPlanted(labelAt(tones, flag))).length;
    return { k, found: planted(top), shown: shown.length, shownPlanted: planted(shown) };
  });
  const total = (field: string) => sum(runs.map((run) => run[field]));
  const each = runs.map(({ found, k }) => percent(found / k)).join(', ');
  report(
    `${title}: planted among the top ${mean(runs.map(({ k }) => k)).toFixed(0)}`,
    `${percent(total('found') / total('k'))} (${each})`,
  );
  report(
    '  of the planted, shown; of the shown, planted',
    `${percent(total('shownPlanted') / total('k'))}; ${percent(total('shownPlanted') / total('shown'))}`,
  );
}

export function plantedInMandarin() {
  const sources = SEEDS.map(() => corpusPath('mandarin-tones'));
  reportPlanted('S0252', sources, 0.03, /^S0252/);
  reportPlanted('both speakers, 2%', sources, 0.02);
}

export function plantedInMboshi() {
  const sources = SEEDS.map(() => corpusPath('mboshi'));
  const chosenOn = new Set([
    ...gridsIn(join(sources[0], 'kouarata')),
    ...gridsIn(join(sources[0], 'abiayi')).filter((_name, at) => at % 2 === 1),
  ]);
  reportPlanted('held-out files', sources, 0.03, /./, (name) => !chosenOn.has(name));
  reportPlanted('all files', sources, 0.03);
}

/** Three different stretches of S0252, each joined into one recording, in which about 20 tones are replaced. */
export function plantedInFiveMinutes() {
  const source = join(corpusPath('mandarin-tones'), 'S0252');
  const names = gridsIn(source);
  const sessions = SEEDS.map(() => {
    const [folder, recordings] = [scratch(), []];
    const tier = {
      kind: 'interval' as const,
      name: 'phones',
      start: 0,
      end: 0,
      starts: [],
      ends: [],
      labels: [],
    };
    while (tier.end < 300) {
      const path = join(source, names.shift());
      const recording = path.replace(/TextGrid$/, 'flac');
      const { starts, labels } = phonesOf(path);
      tier.starts.push(...Array.from(starts, (start) => Number((tier.end + start).toFixed(4))));
      tier.labels.push(...labels);
      tier.end += Number(measure(['soxi', '-D', recording]).stdout);
      recordings.push(recording);
    }
    tier.ends = [...tier.starts.slice(1), tier.end];
    measure(['sox', ...recordings, join(folder, 'session.flac')]);
    writeFileSync(
      join(folder, 'session.TextGrid'),
      writeGrid({ start: 0, end: tier.end, tiers: [tier] }, 'long'),
    );
    return folder;
  });
  reportPlanted('five minutes in one file', sessions, 0.02);
}

export function untouched() {
  const phonesAlone = scratch();
  copyPhones(corpusPath('mboshi'), phonesAlone);
  const sets = ['mandarin-tones', 'mandarin-50', 'mboshi'].map((set) => [set, corpusPath(set)]);
  for (const [set, folder] of [...sets, ['mboshi, phones alone', phonesAlone]]) {
    const [flags, sentences] = [toneFlags(folder).length, gridsIn(folder).length];
    report(`${set}: flags, and for 100 sentences`, `${flags}; ${((100 * flags) / sentences).toFixed(1)}`);
  }
}

export function otherNotations() {
  const run = (...args: string[]) => measure([...INTONA, ...args], { env }).stdout;
  for (const [name, notation] of Object.entries(NOTATIONS)) {
    const folder = scratch();
    const tones = rewriteCorpus(notation, folder, { wrongShare: 0.03 });
    const k = tones.filter(isPlanted).length;
    const found = toneFlags(folder, '--suspects', `${k}`).filter((flag) => isPlanted(toneAt(tones, flag)));
    const shown = found.filter(({ severity }) => severity !== 'hint');
    report(
      `${name}: predicted; top k; shown`,
      [heldOutAccuracy(notation, run, scratch), found.length / k, shown.length / k].map(percent).join('; '),
    );
  }
  for (const [name, notation] of Object.entries(NO_TONES)) {
    const folder = scratch();
    rewriteCorpus(notation, folder);
    const { stdout, stderr } = measure([...INTONA, 'check', folder], { env });
    report(name, /suspect-tone: .*/.exec(stdout + stderr)?.[0] ?? 'no tones are inferred');
  }
}
