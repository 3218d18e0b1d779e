import { expect, test } from 'vitest';
import { overviewRows } from '../../client/src/corpus/rows';
import { oneAtATime } from '../../client/src/views/one-at-a-time';
import type { Overview } from '../../server/src/protocol/overview';

const overview: Overview = {
  wasCancelled: false,
  gridCount: 1200,
  hours: 1.52,
  speakers: [{ name: '', files: 1200, hours: 0.1 }],
  roles: [],
  profiles: [],
  missingAudio: { count: 3, uris: ['file:///a.TextGrid'] },
  findings: [],
  models: [
    { rule: 'suspect-break', family: 'mandarin', status: 'ready', detail: 'F1 90' },
    { rule: 'suspect-break', family: 'other', status: 'training', detail: '' },
    { rule: 'suspect-tone', family: 'mandarin', status: 'waiting', detail: 'Too few' },
  ],
};
const outline = (rows) =>
  rows.flatMap(({ label, description, children }) => [
    description ? `${label}: ${description}` : label,
    ...outline(children ?? []).map((line) => `  ${line}`),
  ]);

test('the corpus view leaves out empty sections, and counts what it does not list', () => {
  expect(outline(overviewRows(overview))).toEqual([
    '1,200 TextGrids: 1.5 h',
    '1 speaker',
    '  (unnamed): 1,200 files, 6.0 min',
    '3 files without audio',
    '  file:///a.TextGrid',
    '  and 2 others',
    'No findings',
    'Models',
    '  break (mandarin): F1 90',
    '  break (other): training',
    '  tone: Too few',
  ]);
});

test('a stopped analysis does not pass for a clean corpus', () => {
  expect(outline(overviewRows({ ...overview, wasCancelled: true }))).toContain('No findings: so far');
});

test('refreshes that arrive during one share a single further run, even after a failure', async () => {
  let runs = 0;
  let fail: (error: Error) => void;
  const refresh = oneAtATime(async () => {
    if (++runs === 1) await new Promise((_, reject) => (fail = reject));
  });
  const first = refresh();
  await Promise.resolve();
  const others = [refresh(), refresh(), refresh()];
  expect(runs).toBe(1);
  fail(new Error('The server is down'));
  await Promise.all([first, ...others]);
  expect(runs).toBe(2);
});
