import type { Entry } from '../../corpus/entry';
import type { TaskContext } from '../../corpus/jobs';
import { loadSound, type Sound, type SoundNeeds } from '../../corpus/takes';

export default function soundTask(
  input: { entry: Entry; needs: SoundNeeds },
  context: TaskContext,
): Promise<Sound> {
  return loadSound(context, input.entry, input.needs);
}
