import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { loadAnnotation } from '../../../corpus/takes';
import { checkGrid, type TextCheck, unreadable } from '../text';

export default async function checkTextTask(
  files: Pick<Entry, 'path' | 'config' | 'passage'>[],
  context: TaskContext,
): Promise<TextCheck[]> {
  const checks: TextCheck[] = [];
  for (const file of files) {
    context.cancellation.check();
    try {
      checks.push(await checkGrid(loadAnnotation(context, file), file.passage));
    } catch (error) {
      checks.push(unreadable(file.path, file.config, error));
    }
  }
  return checks;
}
