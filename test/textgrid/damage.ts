import fc from 'fast-check';
import { Random } from '../../server/src/base/random';
import { FORMS, soundGrid, textOf } from './arbitraries';

const SCRAPS = [
  '"',
  '""',
  ' ',
  '\n',
  '\r',
  '!',
  '<',
  '<absent>',
  '0',
  '7',
  '-',
  '.',
  ',',
  'e',
  '=',
  '[',
  '“',
  '+',
  'x',
  ' 3 ',
  '"TextTier"',
];

/** Sound grids with one to three slips each: the same ones in every run. */
export function* damagedTexts(count: number) {
  const random = new Random(count);
  const grids = fc.sample(soundGrid, { numRuns: Math.ceil(count / 10), seed: count });
  const slips = [
    (text, at) => text.slice(0, at) + random.pick(SCRAPS) + text.slice(at),
    (text, at) => text.slice(0, at) + random.pick(SCRAPS) + text.slice(at + 1),
    (text, at) => text.slice(0, at) + text.slice(at + 1 + random.below(3)),
    (text, at) => text.slice(0, at) + text.slice(at).replace(/\n.*/, ''),
    (text, at) => text.slice(0, at) + text.slice(at).replace(/\n.*/, '$&$&'),
    (text, at) => text.slice(0, at) + text.slice(at).replace(/\d[\d.]*/, () => random.pick(['0', '10', '5'])),
    (text, at) => text.slice(0, Math.max(at, random.below(text.length))),
  ];
  for (let made = 0; made < count; made++) {
    let text = textOf(random.pick(grids), random.pick(FORMS), random.pick(['\n', '\n', '\r\n']));
    for (let left = random.pick([1, 1, 2, 3]); left > 0; left--)
      text = random.pick(slips)(text, random.below(text.length));
    yield text.toWellFormed();
  }
}
