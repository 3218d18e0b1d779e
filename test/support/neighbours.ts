import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { mean } from '../../server/src/base/numbers';
import { corpusPath } from './corpora';

const NEAREST = 5;

/** What `intona similar` needs for every sentence to have five neighbours among a few other speakers. */
export const TUNE_SEARCH = ['--all', '--unit', 'file', '--top', '150', '--format', 'json'];

/**
 * The percentage of the five nearest sentences of other speakers that have a sentence's own tune. Of the speakers
 * in alphabetical order, the first and every second one are those on whom the measure was chosen.
 */
export function sameTune(rows) {
  const lines = readFileSync(corpusPath('english-tunes', 'tunes.tsv'), 'utf8').trim().split(/\r?\n/).slice(1);
  const tunes = new Map(
    lines.map((line) => line.split('\t')).map(([file, , tune]) => [basename(file), tune]),
  );
  return sameLabel(
    rows,
    ({ file }) => basename(dirname(file)),
    ({ file }) => tunes.get(basename(file)),
  );
}

export const ACCENT_SEARCH = ['--all', '--unit', 'tier:phono', '--top', '300', '--format', 'json'];

/** The same for every label of the accent tier. */
export const sameAccent = (rows) =>
  sameLabel(
    rows,
    ({ file }) => basename(file).split('_')[0],
    ({ label }) => label,
  );

function sameLabel(rows, speakerOf, labelOf) {
  const speakers = [...new Set(rows.map(speakerOf))].sort();
  const among = (group) => {
    const isIn = (contour) => group.includes(speakerOf(contour));
    const shares = rows.filter(isIn).map((row) => {
      const nearest = row.neighbours.filter((near) => isIn(near) && speakerOf(near) !== speakerOf(row));
      return nearest.slice(0, NEAREST).filter((near) => labelOf(near) === labelOf(row)).length / NEAREST;
    });
    return 100 * mean(shares);
  };
  const half = (parity) => speakers.filter((_, index) => index % 2 === parity);
  return { chosenOn: among(half(0)), others: among(half(1)), all: among(speakers) };
}

/** The percentage of a syllable's five nearest in other files that have its tone. */
export function sameTone(rows) {
  const toneOf = ({ label }) => /\d/.exec(label)?.[0];
  const shares = rows.filter(toneOf).map((row) => {
    const nearest = row.neighbours.filter(({ file }) => file !== row.file).slice(0, NEAREST);
    return nearest.filter((near) => toneOf(near) === toneOf(row)).length / NEAREST;
  });
  return 100 * mean(shares);
}
