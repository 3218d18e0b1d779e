import type { TaskContext } from '../corpus/jobs';

/** Loads a task's code only on the thread that runs it. */
export async function runTask(name: string, input: unknown, context: TaskContext): Promise<unknown> {
  context.cancellation.check();
  const task = (await import(`./tasks/${name}.ts`)) as {
    default: (input: unknown, context: TaskContext) => unknown;
  };
  return task.default(input, context);
}
