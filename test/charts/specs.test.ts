import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { logger, parse, View, Warn } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile } from 'vega-lite';
import { describe, expect, test } from 'vitest';
import { f0Chart } from '../../server/src/charts/f0';
import { pitchPanel } from '../../server/src/charts/pitch-layers';
import { pitchRows } from '../../server/src/charts/pitch-rows';
import { renderSvg } from '../../server/src/charts/render';
import { everyFigure, waveringPitch } from './figures';

const schema = createRequire(import.meta.url)('vega-lite/vega-lite-schema.json');
const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false, code: { optimize: false } });
const isValid = ajv.compile(schema);

const figures = everyFigure(`<img src=x>'"\u0001`);

async function run(spec) {
  const complaints = [];
  const listener = logger(Warn, undefined, (_method, _level, message) =>
    complaints.push([...message].join(' ')),
  );
  const runtime = parse(compile(spec, { logger: listener }).spec, undefined, { ast: true });
  const view = await new View(runtime, {
    expr: expressionInterpreter,
    renderer: 'none',
    logger: listener,
  }).runAsync();
  return { view, complaints };
}

describe.each(Object.entries(figures))('%s', (_, { spec, rows }) => {
  const sent = JSON.stringify(spec);

  test('is valid, compiles and runs without a warning, and is left as it was', async () => {
    expect(isValid(JSON.parse(sent)) || isValid.errors.slice(0, 5)).toBe(true);
    expect((await run(spec)).complaints).toEqual([]);
    expect(JSON.stringify(spec)).toBe(sent);
    expect(rows.length).toBeGreaterThan(0);
  });

  test('has titled axes and tooltips, and shows labels as text', async () => {
    const svg = await renderSvg(JSON.parse(sent));
    expect(svg.match(/role-axis-title/g).length).toBeGreaterThanOrEqual(2);
    expect(sent).toContain('"tooltip"');
    expect(svg).not.toMatch(/<img|NaN|undefined|\p{Cc}/u);
  });

  test('takes its colours from parameters', async () => {
    const { view } = await run(JSON.parse(sent));
    const svg = await view
      .signal('ink', '#fedcba')
      .signal('paper', '#012345')
      .signal('primary', '#123456')
      .toSVG();
    expect(['#fedcba', '#012345', '#123456'].filter((colour) => !svg.includes(colour))).toEqual([]);
    expect(svg).not.toMatch(/#1f1f1f|#0072b2|"#000"|"black"/);
  });
});

test('a label is escaped, not dropped', async () => {
  expect(await renderSvg(figures.f0.spec)).toContain('>&lt;img src=x&gt;');
});

test('the map previews the contour under the pointer', async () => {
  const { view } = await run(structuredClone(figures.map.spec));
  const previewPath = async () =>
    /class="mark-line role-mark preview_marks"[^>]*>(<path[^>]*>)?/.exec(await view.toSVG())[0];
  expect(await previewPath()).not.toContain('<path');
  view.data('hovered_store', [{ unit: '', fields: [{ type: 'E', field: 'id' }], values: [3] }]);
  expect((await previewPath()).match(/C\d/g)).toHaveLength(11);
});

test("the timeline's panel draws the rows that it is given", async () => {
  const panel = pitchPanel({ low: 90, high: 280, unit: 'st' });
  expect([isValid(panel.axis), isValid(panel.marks)]).toEqual([true, true]);
  expect((await run(panel.axis)).complaints).toEqual([]);
  const { view, complaints } = await run(panel.marks);
  const rows = pitchRows(waveringPitch(), { start: 0, end: 2 }, 800);
  for (const [name, values] of Object.entries(rows)) view.data(name, values);
  const svg = await view.signal('to', 2).toSVG();
  expect([...svg.matchAll(/>([a-zA-Z=])<\/text>/g)].map(([, letter]) => letter)).toEqual(
    rows.slopes.map(({ letter }) => letter),
  );
  expect(rows.slopes.length).toBeGreaterThan(4);
  expect(complaints).toEqual([]);
});

test('a short label takes the room that its neighbours leave, and one that has none is counted', async () => {
  const items = (...edges) => edges.slice(1).map((end, at) => ({ start: edges[at], end, label: `n${at}` }));
  const empty = { frames: [], stylised: [], slopes: [] };
  const { spec } = f0Chart({
    title: 'a',
    notes: [],
    range: { start: 0, end: 8 },
    axis: { low: 100, high: 200, unit: 'hz' },
    drawn: empty,
    all: empty,
    tiers: [{ name: 'phones', kind: 'interval', items: items(0, 1, 1.03, 2, 2.03, 2.06, 2.09, 8) }],
  });
  const svg = await renderSvg(spec);
  expect([...svg.matchAll(/>(n\d)</g)].map(([, label]) => label)).toEqual(['n0', 'n1', 'n2', 'n6']);
  expect(svg).toContain('has no room for 3 labels');
});

test('thinning keeps a doubtful frame, and never draws a pause as F0', () => {
  const rows = pitchRows(waveringPitch(), { start: 0, end: 2 }, 100);
  expect(rows.frames.length).toBeLessThan(40);
  expect(rows.frames.filter(({ isDoubtful }) => isDoubtful).length).toBeGreaterThan(0);
  expect(rows.frames.filter(({ time }) => time > 0.93 && time < 1.4)).toEqual([]);
  expect(rows.stylised.filter(({ hz }) => hz === null)).toHaveLength(1);
});
