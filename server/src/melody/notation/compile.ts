import { UserError } from '../../base/errors';
import { MelodyPattern } from '../pattern';
import { readNotation } from './notation';

/**
 * A matcher for what would follow the "=" of a pattern, such as `[b-f] =? [C-Z]` or `$hat+`.
 * Throws a UserError that names the fault.
 * @param library The text of a `.melody` file, whose patterns the expression may use.
 */
export async function compilePattern(expression: string, library = ''): Promise<MelodyPattern> {
  let name = '$query';
  while (library.includes(name) || expression.includes(name)) name += '_';
  const query = `${name} = ${expression.replace(/\s+/g, ' ')}`;
  const { patterns, problems } = await readNotation(`${query}\n${library}`);
  const tree = patterns.find((pattern) => pattern.name === name)?.tree;
  if (tree) return new MelodyPattern(tree);
  const cause = problems.find(({ rule }) => rule !== 'melody-symbol');
  throw new UserError(`The melody pattern cannot be used: ${cause?.message}.`);
}
