import * as vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';

/** Widths in ems, near enough to Helvetica's. The first pattern that fits a character counts. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uff60…]/u, 1],
  [/[ijlftrI .,:;!|'()[\]/-]/, 0.31],
  [/[mwMW%@]/, 0.88],
  [/\p{Lu}/u, 0.72],
];
const USUAL_WIDTH = 0.57;
const BOLD_GROWTH = 1.08;

// Without a canvas, Vega takes every character for 0.8 em: that cuts labels that fit, and overflows with Chinese.
const { textMetrics } = vega as unknown as { textMetrics: { width: typeof textWidth } };
textMetrics.width = textWidth;

/** Draws a chart without a browser. Expressions are interpreted, so no text in a spec ever becomes code. */
export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  const view = new vega.View(vega.parse(compile(spec).spec, undefined, { ast: true }), {
    expr: expressionInterpreter,
    renderer: 'none',
  });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}

function textWidth(item: { fontSize?: number; fontWeight?: string; limit?: number }, text: unknown): number {
  let ems = 0;
  for (const character of String(text ?? '').trim())
    ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? USUAL_WIDTH;
  const width = ems * (item.fontSize ?? 11) * (item.fontWeight === 'bold' ? BOLD_GROWTH : 1);
  return item.limit ? Math.min(item.limit, width) : width;
}
