import { Random } from '../../server/src/base/random';
import { clustersChart } from '../../server/src/charts/clusters';
import { confusionChart } from '../../server/src/charts/confusion';
import { f0Chart } from '../../server/src/charts/f0';
import { factorsChart } from '../../server/src/charts/factors';
import { mapChart } from '../../server/src/charts/map';
import { meanPatternChart } from '../../server/src/charts/means';
import { neighboursChart } from '../../server/src/charts/neighbours';
import { phrasePatternChart } from '../../server/src/charts/patterns';
import { pitchRange, pitchRows } from '../../server/src/charts/pitch-rows';
import { findSlopes } from '../../server/src/melody/code';
import { stylise } from '../../server/src/melody/stylise';

const count = (length) => Array.from({ length }, (_, index) => index);

/** Two seconds of a wavering voice, with a pause and a doubtful octave jump. */
export function waveringPitch() {
  const hz = Float32Array.from(count(200), (frame) =>
    frame > 90 && frame < 140 ? NaN : 200 + 40 * Math.sin(frame / 9),
  );
  const doubtful = Uint8Array.from(hz, (_, frame) => Number(frame === 40 || frame === 41));
  const track = { hz: hz.map((value, frame) => (doubtful[frame] ? value / 2 : value)), doubtful };
  const contour = stylise(track);
  return { track, contour, slopesIn: () => findSlopes(contour, { start: 0, end: 2 }) };
}

/** Every kind of figure, on made-up data, with `label` wherever a person's text can stand. */
export function everyFigure(label) {
  const random = new Random(1);
  const shape = (rise) => count(12).map((step) => (rise * step) / 11 + random.normal(0, 0.3));
  const contour = (source) => ({
    file: label,
    start: source,
    end: source + 0.2,
    label,
    code: 'bC',
    shape: shape((source % 9) - 4),
    source,
  });
  const [range, pitch] = [{ start: 0, end: 2 }, waveringPitch()];
  const f0 = (unit) =>
    f0Chart({
      title: label,
      notes: [],
      range,
      axis: { ...pitchRange(pitch.track.hz), unit },
      drawn: pitchRows(pitch, range, 760),
      all: pitchRows(pitch, range, Infinity),
      tiers: [
        {
          name: label,
          kind: 'interval',
          items: [
            { start: 0, end: 1.5, label, source: 1 },
            { start: 1.5, end: 3, label: '' },
          ],
        },
        { name: 'breaks', kind: 'point', items: [{ start: 1, end: 1, label: '2', source: 2 }] },
      ],
    });
  const states = (tone) =>
    count(6).map((state) => ({ hz: 200 + (2.5 - tone) * 8 * state, voicing: state / 5 }));
  const means = (contexts) =>
    [1, 2, 3, 4, 5].flatMap((tone) =>
      contexts.map((context) => ({
        label: `Tone ${tone}`,
        context,
        count: 9,
        means: shape(6 - 2 * tone),
        deviations: Array(12).fill(1),
        source: tone,
      })),
    );
  const cells = [
    { given: '1', predicted: '1', count: 9, source: 0 },
    { given: '1', predicted: label, count: 1, source: 1 },
  ];
  return {
    f0: f0('hz'),
    'f0 in semitones': f0('st'),
    neighbours: neighboursChart({
      query: contour(0),
      neighbours: count(8).map((i) => ({ ...contour(i + 1), similarity: 1 - i / 20 })),
      measure: 'shape',
    }),
    map: mapChart({
      title: 'Map',
      notes: [],
      groupedBy: label,
      isSelectable: true,
      points: count(90).map((i) => ({
        ...contour(i),
        x: random.normal(i % 9),
        y: random.normal(),
        group: i % 9 ? `g${i % 9}` : label,
      })),
    }),
    'phrase pattern': phrasePatternChart(
      label,
      [1, 2, 3, 4].map((tone) => ({
        name: `ma${tone}`,
        syllables: [
          { text: label, position: 'SP1', states: states(1) },
          { text: `ma${tone}`, position: 'SP5', states: states(tone), source: 0 },
        ],
      })),
      'position',
    ),
    'means by tone': meanPatternChart({ patterns: means(['']), labelTitle: 'Tone', noun: 'syllable' }),
    'means by context': meanPatternChart({
      patterns: means([label, 'SP2']),
      labelTitle: label,
      contextTitle: label,
      noun: 'word',
    }),
    clusters: clustersChart({
      title: label,
      notes: [],
      count: 2,
      silhouettes: [2, 3].map((clusters) => ({ clusters, silhouette: 1 / clusters })),
      clusters: means(['']).map((own, i) => ({
        ...own,
        title: `${i} ${label}`,
        examples: [contour(i), contour(i + 1)],
      })),
    }),
    factors: factorsChart(
      count(90).map((i) => ({
        tone: 1 + (i % 5),
        state: 1 + (Math.floor(i / 5) % 3),
        factor: ['SP', 'LT', 'RT', 'CPh', 'LPh', 'RPh'][Math.floor(i / 15)],
        importance: random.next(),
      })),
    ),
    confusion: confusionChart('Confusions', [
      { title: 'Tone', labels: ['1', label], cells },
      { title: 'Again', labels: ['1', label], cells },
    ]),
  };
}
