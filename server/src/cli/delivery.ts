import { resolve } from 'node:path';
import { UserError } from '../base/errors';
import { countOf } from '../base/units';
import type { Work } from '../base/work';
import type { Corpus } from '../corpus/corpus';
import type { GridForm } from '../protocol/conversion';
import { convertDelivery } from '../service/delivery/write';
import { remark } from './output';

/** `intona convert` on a vendor's delivery. */
export async function convertFolder(
  corpus: Corpus,
  { to, out, force }: { to: GridForm | 'json'; out?: string; force?: boolean },
  work: Work,
): Promise<void> {
  if (to === 'json') throw new UserError('A delivery becomes TextGrids: choose another form than json.');
  if (out === undefined || corpus.workspace.stat(resolve(out))?.isFolder === false)
    throw new UserError('A delivery becomes one TextGrid for each id: name a folder for them with --out.');
  const output = { folder: resolve(out), form: to, replaces: force };
  const { changedFiles, failures } = await convertDelivery(corpus, output, work);
  for (const failure of failures) remark(`Not written: ${failure}`);
  remark(`Wrote ${countOf(changedFiles, 'TextGrid')} to ${out}`);
  if (failures.length > 0) process.exitCode = 1;
}
