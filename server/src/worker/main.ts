import workerpool from 'workerpool';
import { Cancellation } from '../base/cancel';
import { batchOf, type Task } from '../corpus/jobs';
import { DiskCache } from '../host/cache';
import { NodeWorkspace } from '../host/workspace';

const store = { workspace: new NodeWorkspace(), cache: new DiskCache() };

workerpool.worker({
  async run([folder, name, isBatch]: Task['address'], input: never, flag: SharedArrayBuffer) {
    const { tasks } = (await import(`../${folder}/tasks/index.ts`)) as { tasks: Record<string, Task> };
    return (isBatch ? batchOf(tasks[name]) : tasks[name]).perform(input, {
      ...store,
      cancellation: new Cancellation(flag),
    });
  },
});
