import { UserError } from '../../base/errors';
import type { Overview } from '../../protocol/overview';
import { configPathsOf, describeCorpus, writeSetting } from '../../service/overview';
import type { Session } from '../session';

export function registerOverview(session: Session): void {
  const { router, background, analysis, corpus } = session;
  router.request('intona/overview', (): Overview => ({
    ...describeCorpus(analysis, (path) => session.uriOf(path)),
    activity: background.activity,
    wasCancelled: background.wasCancelled,
  }));
  router.request('intona/configFiles', () => configPathsOf(corpus).map((path) => session.uriOf(path)));
  router.request('intona/correct', ({ uri, key, value }) => {
    const path = session.pathOf(uri);
    if (!configPathsOf(corpus).includes(path)) throw new UserError('That is no intona.json of this corpus.');
    writeSetting(corpus, path, key, value);
    // The file may lie above the folders that are watched.
    void background.restart();
  });
  router.request('intona/cancel', () => background.cancel());
  router.request('intona/analyse', () => background.restart());
  router.command('intona.server.analyse', () => background.restart());
}
