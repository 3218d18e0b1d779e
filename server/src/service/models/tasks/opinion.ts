import { Annotation } from '../../../corpus/annotation';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { buildTakes, loadSound, soundNeeds } from '../../../corpus/takes';
import type { Bench } from '../flags';
import { formOpinion, type Opinion } from '../opinion';

/** Judges a long file's unsaved text away from the thread that answers keystrokes. */
export default async function opinionTask(
  { benches, entry, text }: { benches: readonly Bench[]; entry: Entry; text: string },
  context: TaskContext,
): Promise<Opinion> {
  const annotation = Annotation.ofText(entry.path, text, entry.config);
  const sound = await loadSound(context, entry, soundNeeds(annotation, true));
  context.cancellation.check();
  return formOpinion(benches, annotation, buildTakes(entry, annotation, sound));
}
