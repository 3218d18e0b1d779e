import { Annotation } from '../../../corpus/annotation';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { checkGrid, type TextCheck, unreadable } from '../text';

export default async function checkTextTask(
  files: Pick<Entry, 'path' | 'config' | 'passage'>[],
  { workspace, cancellation }: TaskContext,
): Promise<TextCheck[]> {
  const checks: TextCheck[] = [];
  for (const { path, config, passage } of files) {
    cancellation.check();
    try {
      checks.push(await checkGrid(Annotation.load(workspace, path, config), passage));
    } catch (error) {
      checks.push(unreadable(path, config, error));
    }
  }
  return checks;
}
