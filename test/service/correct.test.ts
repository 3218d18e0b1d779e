import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '../../server/src/corpus/config-file';
import { withSetting } from '../../server/src/service/overview/correct';

const KEY = ['tiers', 'words'];
const commentsOf = (text: string) => text.match(/\/\/.*/g) ?? [];

test('setting and removing a role keeps every other setting and comment', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // note\n  ');
  const object = (members: string[]) =>
    fc
      .tuple(fc.shuffledSubarray(members), gap, gap, gap)
      .map(([chosen, a, b, c]) => `{${a}${chosen.join(`,${b}`)}${c}}`);
  const file = object(['"words": "w"', '"phones":  "p"']).chain((tiers) =>
    object([`"tiers": ${tiers}`, '"labels": {"pause": ["_"]}', '"encoding": "gbk"']),
  );
  fc.assert(
    fc.property(file, fc.constantFrom('a "b"', null, undefined), (text, value) => {
      const changed = withSetting(text, KEY, value);
      const [before, after] = [text, changed].map((each) => parseConfig(each).config);
      expect({ ...after, tiers: { ...after.tiers } }).toEqual({
        ...before,
        tiers: { ...before.tiers, words: value },
      });
      expect(commentsOf(changed)).toEqual(commentsOf(text));
    }),
    { numRuns: 500 },
  );
});

test('a removed setting takes its line along', () => {
  const file = (line: string) => `{\n  "tiers": {\n${line}    "phones": "p"\n  }\n}\n`;
  expect(withSetting(file('    "words": "w",\n'), KEY, undefined)).toBe(file(''));
});

test('a faulty file, or a value that would make it so, is refused', () => {
  expect(() => withSetting('{ "tier": {} }', KEY, 'w')).toThrow('Mend intona.json first');
  expect(() => withSetting('{}', KEY, 3)).toThrow('left as it is');
});
