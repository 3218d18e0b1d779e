import { Annotation } from '../../../corpus/annotation';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { checkText, type TextCheck, unreadable } from '../text';
import { checkPassage } from '../../companions/check';

export default async function checkTextTask(
  files: Pick<Entry, 'path' | 'config' | 'passage'>[],
  { workspace, cancellation }: TaskContext,
): Promise<TextCheck[]> {
  const checks: TextCheck[] = [];
  for (const { path, config, passage } of files) {
    cancellation.check();
    try {
      const annotation = Annotation.load(workspace, path, config);
      const checked = checkText(annotation);
      checks.push(passage ? { ...checked, inPassage: await checkPassage(annotation, passage) } : checked);
    } catch (error) {
      checks.push(unreadable(path, config, error));
    }
  }
  return checks;
}
