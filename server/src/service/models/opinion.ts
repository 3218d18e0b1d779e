import type { Annotation } from '../../corpus/annotation';
import type { Take } from '../../prosody/take';
import { type TrainedJudge, type Expectation, FlagCollector, type Judged } from './flags';
import { loadJudge } from '../../judges/registry';

/** All that the trained models say of one version of one file. */
export interface Opinion extends Judged {
  readonly expectations: Expectation[];
}

export async function formOpinion(
  trainedJudges: readonly TrainedJudge[],
  annotation: Annotation,
  takes: readonly Take[],
): Promise<Opinion> {
  const parts = await Promise.all(
    trainedJudges.map(async (trained) => {
      const collector = new FlagCollector(await loadJudge(trained.judge), trained);
      const expectations = collector
        .add(annotation, takes)
        .flatMap(({ predicted, tier, item, start, end }) =>
          predicted
            ? [{ judge: trained.judge, subject: trained.subject, tier, item, start, end, ...predicted }]
            : [],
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
