import { messageOf, UserError } from '../../../base/errors';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { loadTakes } from '../../../corpus/takes';
import { alignPhones, canAlign, whyUnalignable } from '../../../judges/cdm/alignment';
import type { NotEnoughEvidence } from '../../../judges/judge';
import type { CdmModel } from '../../../models/cdm/model';
import type { FileAlignment } from '../alignment';
import { type Family, familyOf } from '../../models/judges';

interface Input {
  readonly entries: Entry[];
  readonly models: ReadonlyMap<Family, CdmModel | NotEnoughEvidence>;
  readonly reachSec: number;
}

export default async function alignFilesTask(input: Input, context: TaskContext): Promise<FileAlignment[]> {
  const results: FileAlignment[] = [];
  for (const entry of input.entries) {
    try {
      results.push(await alignFile(entry, input, context));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      results.push({ path: entry.path, speakers: [], whyNot: messageOf(error) });
    }
  }
  return results;
}

async function alignFile(
  entry: Entry,
  { models, reachSec }: Input,
  context: TaskContext,
): Promise<FileAlignment> {
  const { annotation, takes } = await loadTakes(context, entry, true);
  const fault = annotation.grid.faults.find(({ isHarmless }) => !isHarmless);
  if (fault) throw new UserError(`it has a fault. ${fault.message}`);
  const withPhones = takes.filter(({ speech }) => speech.phones.length > 0);
  if (withPhones.length === 0) throw new UserError('it has no tier of phones');

  const speakers = withPhones.map((take) => {
    if (!canAlign(take)) throw new UserError(whyUnalignable(take) ?? '');
    const model = models.get(familyOf(take)) ?? { missing: 'no other file is like it' };
    if ('missing' in model) throw new UserError(`not enough evidence: ${model.missing}`);
    const before = take.speech.phones.map(({ start, end }) => ({ start, end }));
    return { roles: take.speech.roles, before, after: alignPhones(model, take, reachSec) };
  });
  return { path: entry.path, speakers };
}
