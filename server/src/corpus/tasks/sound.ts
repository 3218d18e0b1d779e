import type { Entry } from '../entry';
import type { TaskContext } from '../jobs';
import { loadSound, type Sound, type SoundNeeds } from '../takes';

export default function soundTask(
  input: { entry: Entry; needs: SoundNeeds },
  context: TaskContext,
): Promise<Sound> {
  return loadSound(context, input.entry, input.needs);
}
