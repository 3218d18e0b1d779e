import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { canAlign, trainAligner } from '../../../judges/cdm/alignment';
import type { NotEnoughEvidence } from '../../../judges/judge';
import type { CdmModel } from '../../../models/cdm/model';
import { type Family, familyOf } from '../../models/judges';
import { loadAll } from '../../models/training-set';

export default async function trainAlignerTask(
  { entries, family }: { entries: Entry[]; family: Family },
  context: TaskContext,
): Promise<CdmModel | NotEnoughEvidence> {
  const files = await loadAll(context, entries, (take) => familyOf(take) === family && canAlign(take));
  return trainAligner(
    files.flatMap(({ takes }) => takes),
    context.cancellation,
  );
}
