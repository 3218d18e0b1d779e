import { isAbsolute } from 'node:path';
import { UserError } from '../../base/errors';
import { Annotation } from '../../corpus/annotation';
import { lastCommitted } from '../../host/git';
import type { GitComparison } from '../../protocol/compare';
import { compareVersions } from '../../service/versions/compare';
import { loadVersion } from '../../service/versions/load';
import { listGrid } from '../../textgrid/compare/describe';
import type { Session } from '../session';

/** The editor's text against git's last version, by tier and time. */
export function registerCompare(session: Session): void {
  session.router.request('intona/compareWithGit', ({ uri }: { uri: string }): GitComparison => {
    const { path, file, config } = session.annotation(uri);
    if (!isAbsolute(path)) throw new UserError('This grid is not a file, so git has no version of it.');
    const name = session.corpus.nameOf(path);
    const version = { name: `${name} in the last commit`, read: () => lastCommitted(path) };
    const [before, after] = [loadVersion(session.corpus, version, path), new Annotation(name, file, config)];
    return { ...compareVersions(before, after), beforeListing: listGrid(before.grid), afterListing: listGrid(after.grid) };
  });
}
