import { expect, test } from 'vitest';
import { namesIn } from '../../../server/src/judges/features';
import { contoursOf, selectRows } from '../../../server/src/judges/tone/contour';
import { syntheticTake } from './support';

test('features are found by name, even if the first take has no syllables', () => {
  const [take, wanted] = [syntheticTake(0), namesIn('syllable: fromStart unheardOf')];
  const empty = { ...take, speech: { ...take.speech, syllables: [] } };
  expect(selectRows(contoursOf(empty, []), wanted, [])).toHaveLength(0);
  expect([...selectRows(contoursOf(take, []), wanted, [1])]).toEqual([expect.closeTo(Math.log(2)), NaN]);
});
