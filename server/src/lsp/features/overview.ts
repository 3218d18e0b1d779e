import type { Overview } from '../../protocol/overview';
import { describeCorpus } from '../../service/overview';
import type { Session } from '../session';

export function registerOverview(session: Session): void {
  const { router, background, analysis } = session;
  router.request('intona/overview', (): Overview => ({
    ...describeCorpus(analysis, (path) => session.uriOf(path)),
    activity: background.activity,
    wasCancelled: background.wasCancelled,
  }));
  router.request('intona/cancel', () => background.cancel());
  router.request('intona/analyse', () => background.restart());
  router.command('intona.server.analyse', () => background.restart());
}
