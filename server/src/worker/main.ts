import workerpool from 'workerpool';
import { Cancellation } from '../base/cancel';
import type { Task } from '../corpus/jobs';
import { DiskCache } from '../host/cache';
import { NodeWorkspace } from '../host/workspace';

const store = { workspace: new NodeWorkspace(), cache: new DiskCache() };

workerpool.worker({
  async run([folder, name]: Task['address'], input: never, flag: SharedArrayBuffer) {
    const { tasks } = (await import(`../${folder}/tasks/index.ts`)) as { tasks: Record<string, Task> };
    return tasks[name].perform(input, { ...store, cancellation: new Cancellation(flag) });
  },
});
