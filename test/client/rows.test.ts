import { expect, test } from 'vitest';
import { overviewRows } from '../../client/src/corpus/rows';
import { oneAtATime } from '../../client/src/views/one-at-a-time';
import type { Overview } from '../../server/src/protocol/overview';

const overview: Overview = {
  wasCancelled: false,
  gridCount: 1200,
  hours: 1.52,
  speakers: [{ name: '', files: 1200, hours: 0.1 }],
  inferences: [
    { topic: 'roles', subject: 'breaks', value: '"Word"', ground: 'marks on the labels', corrections: [] },
    { topic: 'speakers', value: '1 speaker', ground: 'the folders', corrections: [] },
  ],
  habits: [{ name: 'vowels run into silence', places: 9, files: 7 }],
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
    '1,200 grids: 1.5 h',
    '1 speaker: the folders',
    '  (unnamed): 1,200 files, 6.0 min',
    'Tier roles',
    '  breaks: "Word": marks on the labels',
    '3 files without audio',
    '  file:///a.TextGrid',
    '  and 2 others',
    'No findings',
    '1 recurring fault',
    '  vowels run into silence: in 7 files',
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
