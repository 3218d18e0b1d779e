import { formatMs } from '../../../base/units';
import { mention } from '../../../textgrid/spelling';
import { atLabel, unsafeFix } from '../../item-problem';
import { PLACEMENT_TOLERANCE_SEC, tobiRule } from './transcription';

export const breakMisplaced = tobiRule({
  id: 'tobi-break-misplaced',
  severity: 'warning',
  why: 'A word has one break index, at its end or slightly after. This one lies inside a word, or is the second on its word.',
  fix: "Moves the break to the word's end, or removes the second one. Unsafe.",
  *check({ breaks, words, junctures }) {
    if (breaks?.kind !== 'point' || !words) return;
    const tier = breaks.index;
    for (const [index, { time, word, breaks: items }] of junctures.entries()) {
      if (word === undefined || items.length === 0) continue;
      const name = mention(words.labels[word]);
      const offsetOf = (item: number): number => Math.abs(breaks.ends[item] - time);
      const [nearest, ...surplus] = items.toSorted((a, b) => offsetOf(a) - offsetOf(b));
      for (const item of surplus) {
        yield {
          ...atLabel(breaks, item, `${name} already has a break index`),
          related: [{ span: breaks.labelSpan(nearest), message: 'Its other break index' }],
          fixes: () => [unsafeFix('Remove this break', { kind: 'removeItem', tier, item })],
        };
      }

      const nextWord = junctures.at(index + 1)?.word;
      const pauseEnd = nextWord === undefined ? Infinity : words.starts[nextWord];
      const breakTime = breaks.ends[nearest];
      const isInPause = breakTime > time && breakTime <= pauseEnd;
      if (isInPause || offsetOf(nearest) <= PLACEMENT_TOLERANCE_SEC) continue;
      const side = breakTime < time ? 'before' : 'after';
      const message = `This break is ${formatMs(offsetOf(nearest))} ${side} the end of ${name}`;
      const move = { kind: 'moveEdge', tier, item: nearest, edge: 'start', time } as const;
      yield {
        ...atLabel(breaks, nearest, message),
        fixes: () => [unsafeFix(`Move it to the end of ${name}`, move)],
      };
    }
  },
});
