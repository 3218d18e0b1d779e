import type { Host } from '../corpus/corpus';
import { DiskCache } from './cache';
import { WorkerJobs } from './jobs';
import { NodeWorkspace } from './workspace';

interface NodeHost extends Host {
  readonly workspace: NodeWorkspace;
  readonly cache: DiskCache;
  readonly jobs: WorkerJobs;
}

export function nodeHost(): NodeHost {
  const store = { workspace: new NodeWorkspace(), cache: new DiskCache() };
  return { ...store, jobs: new WorkerJobs(store) };
}
