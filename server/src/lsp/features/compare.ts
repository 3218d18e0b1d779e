import { isAbsolute } from 'node:path';
import { UserError } from '../../base/errors';
import { committedVersion } from '../../host/git';
import { addDrivers, hasDrivers } from '../../host/git-drivers';
import { compareVersions, currentVersion, loadVersion } from '../../service/versions';
import { listGrid } from '../../textgrid/compare/describe';
import type { Session } from '../session';
import { registerAgreement } from './agreement';

/** A grid against another or against git's last version, by tier and time; git's drivers; two annotators' agreement. */
export function registerCompare(session: Session): void {
  const { router, corpus } = session;
  router.request('intona/compare', ({ uri, older }) => {
    const after = currentVersion(corpus, session.pathOf(uri));
    const before = older
      ? currentVersion(corpus, session.pathOf(older))
      : loadVersion(corpus, committedVersion(pathOnDisk(session, uri), after.path), session.pathOf(uri));
    return {
      ...compareVersions(before, after),
      beforeListing: listGrid(before.grid),
      afterListing: listGrid(after.grid),
    };
  });
  router.request('intona/gitSetup', ({ uri, refresh }) => {
    if (!refresh || hasDrivers(pathOnDisk(session, uri))) addDrivers(pathOnDisk(session, uri));
  });
  registerAgreement(session);
}

function pathOnDisk(session: Session, uri: string): string {
  if (!isAbsolute(session.pathOf(uri))) throw new UserError('This is not on disk, so git does not know it.');
  return session.pathOf(uri);
}
