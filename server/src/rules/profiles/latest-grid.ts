import type { TextContext } from '../rule';

/** Keeps a result until another grid comes: the rules that share it run on one grid in turn. */
export function forLatestGrid<T>(compute: (context: TextContext) => T): (context: TextContext) => T {
  let latest: (Pick<TextContext, 'grid' | 'config'> & { result: T }) | undefined;
  return (context) => {
    const { grid, config } = context;
    if (latest?.grid !== grid || latest.config !== config)
      latest = { grid, config, result: compute(context) };
    return latest.result;
  };
}
