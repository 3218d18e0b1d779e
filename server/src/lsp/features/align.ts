import type { AlignRequests } from '../../protocol/align';
import { alignTranscripts } from '../../service/align';
import type { Session } from '../session';
import { requireSound } from '../timeline/restricted';

type Align = AlignRequests['intona/align'];

export function registerAlign(session: Session): void {
  session.router.request(
    'intona/align',
    async ({ dictionaryUri, workDoneToken }: Align['params'], token): Promise<Align['result']> => {
      requireSound(session);
      // Files that were copied in a moment ago may not have been reported yet.
      session.corpus.rescan();
      const dictionaryPath = dictionaryUri === undefined ? undefined : session.pathOf(dictionaryUri);
      const {
        source = '',
        missingWords,
        ...written
      } = await alignTranscripts(session.rewriter, dictionaryPath, session.workFor(token, workDoneToken));
      // Not every editor reports the files that the server itself makes.
      void session.background.restart();
      return { ...session.editReport(written), source, missingWords };
    },
  );
}
