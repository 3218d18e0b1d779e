import { expect, test } from 'vitest';
import { Actions } from '../../client/webview/timeline/actions';
import { Tier } from '../../client/webview/timeline/tier';
import { Viewport } from '../../client/webview/timeline/viewport';
import { timelineGrid } from '../../server/src/service/timeline/grid';
import { readGrid } from '../../server/src/textgrid/read';
import { grid } from '../support/grids';

function timelineAt(selection) {
  const text = grid({
    words: Array.from({ length: 600 }, (_, at) => `${at} ${at + 1} "w"`),
    notes: ['0 600 ""'],
    marks: ['10 "x"'],
  });
  const view = Object.assign(new Viewport(), { whole: { start: 0, end: 600 }, start: 295, end: 305 });
  const tiers = timelineGrid({ grid: readGrid(text) }).tiers.map((data, index) => new Tier(data, index));
  const timeline = { tiers, view, selection, select: (next) => (timeline.selection = next) };
  return { timeline, actions: new Actions(timeline) };
}

test('steps through other tiers come back to the same interval, and leave the view alone', () => {
  const word = { start: 300, end: 301, tier: 0 };
  const { timeline, actions } = timelineAt(word);
  for (const direction of [1, 1, -1, -1]) {
    actions.stepTier(direction);
    expect([timeline.view.start, timeline.view.shows(timeline.selection)]).toEqual([295, true]);
  }
  expect(timeline.selection).toEqual(word);
});

test('from a long interval, the step goes to one that is in view', () => {
  const { timeline, actions } = timelineAt({ start: 0, end: 600, tier: 1 });
  actions.stepTier(-1);
  expect(timeline.selection).toEqual({ start: 295, end: 296, tier: 0 });
});
