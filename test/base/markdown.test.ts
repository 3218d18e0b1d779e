import { expect, test } from 'vitest';
import { commandLink, escapeMarkdown, withoutPicturesAndCommands } from '../../server/src/base/markdown';

test.each([
  ['240 ms · ' + commandLink('Play', 'intona.play', {}), '240 ms'],
  ['Typical · ' + commandLink('▶ take', 'intona.play', {}), 'Typical · take'],
  [commandLink('a]b', 'intona.reveal', {}), 'a\\]b'],
  ['![▁█](data:image/svg) 3 st', '▁█ 3 st'],
  ['Why\n\n![F0](data:image/svg)\n\nBlue: observed.', 'Why\n\n'],
  [escapeMarkdown('[a](command:b)'), escapeMarkdown('[a](command:b)')],
])('another editor gets %j as text', (markdown, text) =>
  expect(withoutPicturesAndCommands(markdown)).toBe(text),
);
