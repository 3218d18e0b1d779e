// These take half an hour and 15 GB of disk, so they run only by name: `npm run bench scale`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeWav } from '../../server/src/signal/wav';
import { type CorpusOptions, synthesiseCorpus } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';
import { costOf, INTONA, measure, report, scratch } from './measure';

/** Synthesis is slower than analysis, so larger corpora repeat these files under new names. */
function written(options: CorpusOptions, copies: number, withAudio: boolean) {
  const folder = scratch();
  let hours = 0;
  for (const file of synthesiseCorpus(options)) {
    const grid = file.grid();
    const contents = {
      TextGrid: writeGrid(grid, 'long'),
      wav: withAudio && encodeWav(file.samples(), file.sampleRate),
    };
    mkdirSync(dirname(join(folder, file.stem)), { recursive: true });
    for (let copy = 0; copy < copies; copy++) {
      for (const [extension, content] of Object.entries(contents))
        if (content) writeFileSync(join(folder, `${file.stem}-${copy}.${extension}`), content);
    }
    hours += (copies * grid.end) / 3600;
  }
  return { folder, hours };
}

function time(what: string, args: string[], cache = scratch()) {
  report(what, costOf(measure([...INTONA, ...args], { env: { INTONA_CACHE_DIR: cache } })));
}

export function manyGrids() {
  for (const copies of [10, 100]) {
    const { folder } = written({ files: 1000 }, copies, false);
    const size = `${copies},000 grids`;
    time(`check --no-models, ${size}`, ['check', '--no-models', folder]);
    time(`find, ${size}`, ['find', 'tier:syllables ma1', '--count', folder]);
    time(`export, ${size}`, ['export', '--tier', 'words', '--out', join(scratch(), 'table.csv'), folder]);
    time(`check with models, ${size}`, ['check', folder]);
  }
}

export function oneLongRecording() {
  const { folder, hours } = written({ files: 1, minDurationSec: 3 * 3600 }, 1, true);
  const cache = scratch();
  time(`pitch, ${hours.toFixed(1)} h`, ['pitch', folder, '--out', scratch()], cache);
  time('code', ['code', folder], cache);
  time('check with models', ['check', folder], cache);
}

export function manyHours() {
  for (const copies of [10, 100]) {
    const { folder, hours } = written({ files: 60, minDurationSec: 57 }, copies, true);
    const cache = scratch();
    time(`check with models, ${hours.toFixed(0)} h`, ['check', folder], cache);
    time(
      'train melody, from the cache',
      ['train', 'melody', folder, '--out', join(scratch(), 'model')],
      cache,
    );
  }
}
