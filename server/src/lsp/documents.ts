import type { TextDocument } from 'vscode-languageserver-textdocument';
import { speltPathOf } from '../corpus/uris';
import { BINARY_SIGNATURE } from '../protocol/conversion';
import type { Session } from './session';

const HEAD = { start: { line: 0, character: 0 }, end: { line: 0, character: BINARY_SIGNATURE.length } };

/** Tells the corpus what the editor has open. */
export function followDocuments(session: Session): void {
  const { documents, corpus, changes, openUris, openPaths } = session;

  function open(document: TextDocument): void {
    const path = session.pathOf(document.uri);
    // An editor that shows a binary grid's bytes as text holds nothing that can be checked.
    if (document.getText(HEAD) === BINARY_SIGNATURE) return;
    openPaths.set(document.uri, path);
    openUris.set(path, document.uri);
    if (session.languageOf(document.uri) !== 'prosody')
      return corpus.setOpen(path, () => document.getText(), document.languageId === 'melody' || undefined);
    corpus.companions.setOpen(path, () => document.getText());
    void changes.followCompanion(path);
  }

  function close({ uri }: TextDocument): void {
    const path = session.pathOf(uri);
    if (!openPaths.delete(uri)) return;
    const twin = documents.all().find((other) => openPaths.get(other.uri) === path);
    if (twin) return open(twin);
    openUris.delete(path);
    if (corpus.isOpen(path)) return corpus.setClosed(path);
    corpus.companions.setOpen(path, undefined);
    void changes.followCompanion(path);
  }

  documents.onDidChangeContent(({ document }) => open(document));
  documents.onDidClose(({ document }) => close(document));
  documents.onDidSave(({ document }) => {
    const path = session.pathOf(document.uri);
    if (session.languageOf(document.uri) === 'prosody') void changes.followCompanion(path);
    else corpus.setChangedOnDisk(path);
  });
  // A file that is new or renamed may now be listed in another spelling than its document has.
  corpus.onRescan = () => {
    for (const document of documents.all()) {
      if (session.pathOf(document.uri) === corpus.keyOf(speltPathOf(document.uri))) continue;
      close(document);
      open(document);
    }
  };
  documents.listen(session.connection);
}
