import type { Overview, OverviewRequests } from '../../protocol/overview';
import { describeCorpus } from '../../service/overview';
import type { Session } from '../session';
import { pathOf } from '../../corpus/uris';

type Storage = OverviewRequests['intona/storage'];

export function registerOverview(session: Session): void {
  const { router, background, analysis, corpus } = session;
  router.request('intona/overview', (): Overview => ({
    ...describeCorpus(analysis, (path) => session.uriOf(path)),
    activity: background.activity,
    wasCancelled: background.wasCancelled,
  }));
  router.request('intona/cancel', () => background.cancel());
  router.request('intona/analyse', () => background.restart());
  router.command('intona.server.analyse', () => background.restart());
  router.request('intona/storage', ({ uri }: Storage['params']): Storage['result'] => {
    const { encoding, hasBom, whyUnwritable } = corpus.onDisk(pathOf(uri)).file;
    return { encoding, hasBom, whyUnwritable };
  });
}
