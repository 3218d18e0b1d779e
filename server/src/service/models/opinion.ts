import type { Annotation } from '../../corpus/annotation';
import type { Take } from '../../prosody/take';
import { type Bench, type Expectation, FlagCollector, type Judged } from './flags';
import { loadJudge } from './judges';

/** All that the trained models say of one version of one file. */
export interface Opinion extends Judged {
  readonly expectations: Expectation[];
}

export async function formOpinion(
  benches: readonly Bench[],
  annotation: Annotation,
  takes: readonly Take[],
): Promise<Opinion> {
  const parts = await Promise.all(
    benches.map(async (bench) => {
      const collector = new FlagCollector(await loadJudge(bench.judge), bench);
      const expectations = collector
        .add(annotation, takes)
        .flatMap(({ predicted, tier, item, start, end }) =>
          predicted ? [{ judge: bench.judge, tier, item, start, end, ...predicted }] : [],
        );
      return { ...collector.result, expectations };
    }),
  );
  return {
    flags: parts.flatMap((part) => part.flags),
    failures: parts.flatMap((part) => part.failures),
    expectations: parts.flatMap((part) => part.expectations),
  };
}
