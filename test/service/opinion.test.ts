import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { opinionOf } from '../../server/src/service/models';
import { FlagCollector } from '../../server/src/service/models/flags';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { changedPart } from '../../server/src/textgrid/changed-part';
import { editGrid } from '../../server/src/textgrid/edit';
import { liveAnalysis, memoryHost } from '../support/memory-host';
import { filesOf } from '../support/temp';

test('an item outside the changed part is the same item in both versions', () => {
  const labels = fc.array(fc.constantFrom('', 'a', 'b'), { maxLength: 8 });
  const gridOf = (marks: string[]) => {
    const times = marks.flatMap((mark, time) => (mark ? time : []));
    const tier = {
      kind: 'point' as const,
      name: 't',
      start: 0,
      end: 9,
      starts: times,
      ends: times,
      labels: marks.filter(Boolean),
    };
    return { start: 0, end: 9, tiers: [tier] };
  };
  fc.assert(
    fc.property(labels, labels, (a, b) => {
      const [before, after] = [gridOf(a), gridOf(b)];
      const { start, end, itemAfter } = changedPart(before, after);
      const isOutside = (time: number) => time < start || time > end;
      for (let time = 0; time < 8; time++) if (isOutside(time)) expect(a[time] || '').toBe(b[time] || '');
      before.tiers[0].starts.forEach((time, item) => {
        if (isOutside(time)) expect(after.tiers[0].starts[itemAfter(0, item)]).toBe(time);
      });
    }),
    { seed: 1 },
  );
});

test('after an edit to a long grid, few stretches are judged, and all is as if the whole had been', async () => {
  const name = 'speaker-a/001.TextGrid';
  const files = filesOf(synthesiseCorpus({ files: 1, minDurationSec: 240 }));
  // So low that every stretch has flags to move.
  const suspicion = Object.fromEntries(
    ['break', 'tone', 'prominence'].map((kind) => [`suspect-${kind}`, 0.001]),
  );
  const live = liveAnalysis(memoryHost({ ...files, 'intona.json': JSON.stringify({ suspicion }) }));
  await live.run();
  const path = live.path(name);
  const judged = vi.spyOn(FlagCollector.prototype, 'addTake');
  const judge = async (text: string) => {
    judged.mockClear();
    await live.type(name, text);
    const { expectationsWhere, ...said } = opinionOf(live.corpus, live.corpus.annotation(path));
    const opinion = { ...said, expectations: expectationsWhere(() => true) };
    return { opinion, count: judged.mock.calls.length };
  };
  let text = files[name];
  await judge(text);
  for (const change of [
    { kind: 'removeItem', tier: 3, item: 5 },
    { kind: 'setLabel', tier: 1, item: 300, label: 'ma4' },
    { kind: 'mergeIntervals', tier: 2, item: 700 },
  ] as const) {
    text = applyEdits(text, editGrid(live.corpus.annotation(path).grid, [change]));
    const partly = await judge(text);
    live.corpus.setClosed(path);
    const wholly = await judge(text);
    expect(partly.opinion).toEqual(wholly.opinion);
    expect(partly.opinion.flags.at(-1).finding.start).toBeGreaterThan(150);
    expect(partly.opinion.expectations.at(-1).start).toBeGreaterThan(150);
    expect(partly.count).toBeLessThan(wholly.count / 4);
  }
  judged.mockRestore();
});
