import * as vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';
import { widthInEms } from './text-width';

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

/** In pixels. */
export async function measureSpec(spec: TopLevelSpec): Promise<{ x: number; y: number }> {
  // Vega marks the rows that it is given.
  const [, x, y] = / width="([\d.]+)" height="([\d.]+)"/.exec(await renderSvg(structuredClone(spec))) ?? [];
  return { x: Number(x), y: Number(y) };
}

function textWidth(item: { fontSize?: number; fontWeight?: string; limit?: number }, text: unknown): number {
  const ems = widthInEms(String(text ?? ''));
  const width = ems * (item.fontSize ?? 11) * (item.fontWeight === 'bold' ? BOLD_GROWTH : 1);
  return item.limit ? Math.min(item.limit, width) : width;
}
