import type { TopLevelSpec } from 'vega-lite';
import { colour, type Figure, figure, oneLine, PALETTE, rounded, type Sourced } from './figure';

export interface PhraseVariant {
  /** Tells the variant from the others: "xing2, ma2". */
  readonly name: string;
  readonly syllables: readonly PatternSyllable[];
}

interface PatternSyllable extends Sourced {
  readonly text: string;
  /** "SP1" to "SP6". */
  readonly position: string;
  /** Onset, main part and offset of the initial (NaN hertz if it has none), and then of the final. `voicing` is a probability. */
  readonly states: readonly { readonly hz: number; readonly voicing: number }[];
}

const STATE_NAMES = ['initial', 'final'].flatMap((part) => [
  `${part} onset`,
  `${part} main`,
  `${part} offset`,
]);
const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'triangle-down'];

/** The model's F0 for a typed phrase, six states a syllable, shaded by voicing (CDM paper, Figure 2). */
export function phrasePatternChart(
  phrase: string,
  variants: readonly PhraseVariant[],
  focus: string,
): Figure {
  const values = variants.flatMap((variant) =>
    variant.syllables.flatMap(({ text, position, states, source }, syllable) =>
      states.map(({ hz, voicing }, state) => ({
        variant: oneLine(variant.name),
        syllable: syllable + 1,
        text: oneLine(text),
        position,
        state: STATE_NAMES[state],
        step: syllable + (state + 0.5) / states.length,
        hz: rounded(hz, 1),
        voicing: rounded(voicing, 3),
        source,
      })),
    ),
  );
  const headings = variants[0].syllables.map(({ text, position }, index) => {
    const isVaried = variants.some(({ syllables }) => syllables[index].text !== text);
    return [oneLine(isVaried ? text.replace(/\d$/, '*') : text), position];
  });
  const count = headings.length;
  const series = { field: 'variant', type: 'nominal', title: 'Tones' };
  const domain = variants.map(({ name }) => oneLine(name));
  const color = { ...series, scale: { domain, range: PALETTE } };
  const shape = { ...series, scale: { domain, range: SHAPES } };
  const tooltip = [
    { field: 'text', title: 'Syllable' },
    { field: 'state', title: 'State' },
    { field: 'hz', title: 'F0 (Hz)' },
    { field: 'voicing', title: 'Probability of voicing' },
  ];
  const spec = {
    width: Math.max(360, Math.min(110 * count, 60 * count + 360)),
    height: 300,
    params: [{ name: 'headings', value: headings }],
    data: { values },
    encoding: {
      x: {
        field: 'step',
        type: 'quantitative',
        title: 'Syllable and position (six states each)',
        scale: { domain: [0, count], nice: false },
        axis: {
          values: headings.map((_, index) => index + 0.5),
          labelExpr: 'headings[floor(datum.value)]',
          labelFontSize: 12,
          ticks: false,
          labelPadding: 6,
          grid: false,
        },
      },
    },
    layer: [
      {
        data: { values: headings.map((_, index) => ({ step: index + 1 })) },
        mark: { type: 'rule', color: colour('muted'), strokeDash: [2, 3] },
      },
      {
        encoding: {
          y: { field: 'hz', type: 'quantitative', title: 'F0 (Hz)', scale: { zero: false, padding: 12 } },
        },
        layer: [
          {
            mark: { type: 'line', strokeWidth: 1.2 },
            encoding: { color, detail: { field: 'syllable' } },
          },
          {
            mark: { type: 'point', filled: true, size: 70, opacity: 1, strokeWidth: 1.2, cursor: 'pointer' },
            encoding: {
              stroke: color,
              color,
              shape,
              fillOpacity: {
                field: 'voicing',
                type: 'quantitative',
                title: 'Probability of voicing',
                scale: { domain: [0, 1], range: [0, 1] },
                legend: {
                  values: [0, 0.5, 1],
                  symbolFillColor: colour('ink'),
                  symbolStrokeColor: colour('ink'),
                },
              },
              tooltip,
            },
          },
        ],
      },
    ],
  };
  const rows = values.map(({ variant, syllable, text, position, state, hz, voicing }) => {
    return { variant, syllable, text, position, state, hz, voicing };
  });
  const note = `From the ${focus}-focused model. Hollow points are voiceless, and * marks a varied tone.`;
  return figure(`Stylised F0 of ${phrase}`, [note], spec as TopLevelSpec, rows);
}
