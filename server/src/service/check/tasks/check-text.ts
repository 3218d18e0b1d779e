import { Annotation } from '../../../corpus/annotation';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { checkText, type TextCheck, unreadable } from '../text';

export default async function checkTextTask(
  files: Pick<Entry, 'path' | 'config' | 'sentence'>[],
  { workspace, cancellation }: TaskContext,
): Promise<TextCheck[]> {
  // It brings a dictionary with it.
  const delivery =
    files.some(({ sentence }) => sentence) && (await import('../../delivery/sentence-context'));
  return files.map(({ path, config, sentence }) => {
    cancellation.check();
    try {
      const annotation = Annotation.load(workspace, path, config);
      const checked = checkText(annotation);
      if (!delivery || !sentence) return checked;
      return { ...checked, inSentence: delivery.checkSentence(path, sentence, config, annotation) };
    } catch (error) {
      return unreadable(path, config, error);
    }
  });
}
