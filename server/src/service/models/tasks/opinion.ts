import { Annotation } from '../../../corpus/annotation';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { buildTakes, loadSound, soundNeeds } from '../../../corpus/takes';
import type { TrainedJudge } from '../flags';
import { formOpinion, type Opinion } from '../opinion';

/** Judges a long file's unsaved text away from the thread that answers keystrokes. */
export default async function opinionTask(
  { trainedJudges, entry, text }: { trainedJudges: readonly TrainedJudge[]; entry: Entry; text: string },
  context: TaskContext,
): Promise<Opinion> {
  const annotation = Annotation.ofText(entry.path, text, entry.config);
  const sound = await loadSound(context, entry, soundNeeds(annotation, true));
  context.cancellation.check();
  return formOpinion(trainedJudges, annotation, buildTakes(entry, annotation, sound));
}
