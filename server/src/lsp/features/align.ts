import { alignTranscripts } from '../../service/align';
import type { Session } from '../session';
import { requireSound } from '../timeline/restricted';

export function registerAlign(session: Session): void {
  session.router.request('intona/align', async ({ dictionaryUri }, work) => {
    requireSound(session);
    // Files that were copied in a moment ago may not have been reported yet.
    session.corpus.rescan();
    const dictionaryPath = dictionaryUri === undefined ? undefined : session.pathOf(dictionaryUri);
    const aligned = await alignTranscripts(session.rewriter, dictionaryPath, work);
    // Not every editor reports the files that the server itself makes.
    void session.background.restart();
    return {
      ...session.editReport(aligned),
      source: aligned.source ?? '',
      missingWords: aligned.missingWords,
    };
  });
}
