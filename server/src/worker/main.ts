import workerpool from 'workerpool';
import { Cancellation } from '../base/cancel';
import { DiskCache } from '../host/cache';
import { NodeWorkspace } from '../host/workspace';
import { runTask } from '../service/run-task';

const store = { workspace: new NodeWorkspace(), cache: new DiskCache() };

workerpool.worker({
  run: (name: string, input: unknown, flag: SharedArrayBuffer) =>
    runTask(name, input, { ...store, cancellation: new Cancellation(flag) }),
});
