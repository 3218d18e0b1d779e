import type { Config } from '../../base/config';
import { Annotation } from '../../corpus/annotation';
import type { TaskContext } from '../../corpus/jobs';
import { checkText, type TextCheck, unreadable } from '../check/text';

export default function checkTextTask(
  files: { path: string; config: Config }[],
  { workspace, cancellation }: TaskContext,
): TextCheck[] {
  return files.map(({ path, config }) => {
    cancellation.check();
    try {
      return checkText(Annotation.load(workspace, path, config));
    } catch (error) {
      return unreadable(path, config, error);
    }
  });
}
