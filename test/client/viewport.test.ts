import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Viewport } from '../../client/webview/timeline/viewport';

const time = fc.double({ min: 0, max: 3600, noNaN: true });

function viewOf(start, end) {
  const view = Object.assign(new Viewport(), { whole: { start: 0, end: 3600 }, width: 1000 });
  view.show({ start, end });
  return view;
}

test('no pan, zoom or reveal leaves the recording or empties the view', () => {
  const move = fc.oneof(
    time.map((sec) => (view) => view.panBy(sec - 1800)),
    fc.tuple(fc.double({ min: 1e-4, max: 1e4, noNaN: true }), time).map(
      ([factor, at]) =>
        (view) =>
          view.zoomBy(factor, at),
    ),
    fc.tuple(time, time).map(
      ([a, b]) =>
        (view) =>
          view.reveal({ start: Math.min(a, b), end: Math.max(a, b) }),
    ),
  );
  fc.assert(
    fc.property(fc.array(move), (moves) => {
      const view = viewOf(0, 10);
      for (const apply of moves) apply(view);
      return view.start >= 0 && view.end <= 3600 + 1e-9 && view.duration > 0.004;
    }),
  );
});

test('a phrase is revealed whole, but a long stretch keeps the zoom', () => {
  const view = viewOf(100, 102);
  view.reveal({ start: 0, end: 3600 });
  expect([view.start, view.end]).toEqual([100, 102]);
  view.reveal({ start: 500, end: 600 });
  expect([view.start, view.end]).toEqual([499.8, 501.8].map((sec) => expect.closeTo(sec)));
  view.reveal({ start: 50, end: 56 });
  expect(view.start <= 50 && view.end >= 56 && view.duration < 7).toBe(true);
});
