import { isAbsolute } from 'node:path';
import {
  type ClientCapabilities,
  type Connection,
  TextDocuments,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { type Failure, UserError } from '../base/errors';
import type { SpanEdit } from '../base/span';
import type { Work } from '../base/work';
import type { Annotation } from '../corpus/annotation';
import { Corpus, type Host } from '../corpus/corpus';
import type { SourceText } from '../corpus/source-text';
import { formatOf } from '../formats';
import type { ItemRef } from '../prosody/speech';
import type { EditReport, Settings } from '../protocol/overview';
import { Analysis, DiskChanges } from '../service/analysis';
import { type MelodyDocument, notationOf } from '../service/melody';
import { Rewriter, type Rewritten } from '../service/rewriter';
import { applyChanges } from './apply-changes';
import { Background } from './background';
import { Publisher } from './publisher';
import { type Answer, type Language, type OfDocument, type RequestType, Router } from './router';
import { speltPathOf, uriOf } from '../corpus/uris';
import { quickToApply } from './editing/quick-edits';

/** A section of Markdown for the hover over an interval or point. It must never wait. */
export type HoverSection = (annotation: Annotation, place: ItemRef) => string | undefined;

/** What every feature in features/ is given. */
export class Session {
  readonly documents = new TextDocuments({ create: TextDocument.create, update: applyChanges });
  readonly router: Router;
  readonly corpus: Corpus;
  readonly analysis: Analysis;
  readonly changes: DiskChanges;
  readonly rewriter: Rewriter;
  readonly publisher: Publisher;
  readonly background: Background;
  /** Features add to these while they register. */
  readonly hoverSections: HoverSection[] = [];
  client: ClientCapabilities = {};
  settings: Settings = {};
  /** Open documents by path. Clients spell URIs in their own ways, and know theirs by that spelling. */
  readonly openUris = new Map<string, string>();
  readonly openPaths = new Map<string, string>();

  constructor(
    readonly connection: Connection,
    host: Host,
  ) {
    this.router = new Router(
      connection,
      (uri) => this.languageOf(uri),
      () => this.isOwnClient,
    );
    this.corpus = new Corpus(host, []);
    this.publisher = new Publisher(this);
    this.analysis = new Analysis(this.corpus, (path) => this.publisher.schedule(path));
    this.changes = new DiskChanges(this.analysis, () => void this.background.restart());
    this.rewriter = new Rewriter(this.corpus, {
      isOpen: (path) => this.openUris.has(path),
      edit: (source, edits, label) => this.editOpen(source, edits, label),
      companionSaved: (path) => void this.changes.followCompanion(path),
    });
    this.background = new Background(connection, this.analysis, this.publisher);
  }

  /** Only our client has the `intona.*` commands, and is sure to show pictures. */
  get isOwnClient(): boolean {
    return (this.client.experimental as { intona?: boolean } | undefined)?.intona === true;
  }

  languageOf(uri: string): Language {
    if (this.documents.get(uri)?.languageId === 'prosody' || this.isCompanion(this.pathOf(uri)))
      return 'prosody';
    if (this.corpus.isMelody(this.pathOf(uri))) return 'melody';
    return formatOf(this.pathOf(uri)).edit ? 'textgrid' : 'foreign';
  }

  isCompanion(path: string): boolean {
    return isAbsolute(path) && this.corpus.companions.has(path);
  }

  /** The corpus's key for a document. Every URI that a client sends goes through this. */
  pathOf(uri: string): string {
    return this.openPaths.get(uri) ?? this.corpus.keyOf(speltPathOf(uri));
  }

  uriOf(path: string): string {
    return this.openUris.get(path) ?? uriOf(path);
  }

  /** The grid as the editor has it now, or as it is on disk. */
  annotation(uri: string): Annotation {
    return this.corpus.annotation(this.pathOf(uri));
  }

  /** Answers a request about a TextGrid. */
  onGrid<Params extends OfDocument, Result>(
    type: RequestType<Params, Result>,
    handler: (annotation: Annotation, params: Params, work: Work) => Answer<NoInfer<Result>>,
  ): void {
    this.router.provide(type, 'textgrid', (params, work) =>
      handler(this.annotation(params.textDocument.uri), params, work),
    );
  }

  /** Answers a request about a `.melody` file. */
  onNotation<Params extends OfDocument, Result>(
    type: RequestType<Params, Result>,
    handler: (document: MelodyDocument, params: Params, work: Work) => Answer<NoInfer<Result>>,
  ): void {
    this.router.provide(type, 'melody', async (params, work) =>
      handler(await notationOf(this.corpus, this.pathOf(params.textDocument.uri)), params, work),
    );
  }

  textEdits(source: SourceText, edits: readonly SpanEdit[]): TextEdit[] {
    return edits.map((edit) => ({ range: source.rangeOf(edit), newText: edit.text }));
  }

  /** Edits of an open document, tied to its version where the client can check that. */
  workspaceEdit(source: SourceText, edits: readonly SpanEdit[]): WorkspaceEdit {
    const uri = this.uriOf(source.path);
    const textEdits = this.textEdits(source, quickToApply(source.text, edits));
    if (!this.client.workspace?.workspaceEdit?.documentChanges) return { changes: { [uri]: textEdits } };
    const version = this.documents.get(uri)?.version ?? null;
    return { documentChanges: [{ textDocument: { uri, version }, edits: textEdits }] };
  }

  private async editOpen(source: SourceText, edits: readonly SpanEdit[], label: string): Promise<void> {
    const edit = this.workspaceEdit(source, edits);
    const { applied } = await this.connection.workspace.applyEdit({ label, edit });
    if (!applied) throw new UserError('The editor did not apply the edit.');
  }

  editReport({ changedFiles, failures }: Rewritten): EditReport {
    return { changedFiles, failures: this.describe(failures) };
  }

  describe(failures: readonly Failure[]): string[] {
    return failures.map(({ path, cause }) => `${this.corpus.nameOf(path)}: ${cause}`);
  }

  refreshInlayHints(): void {
    if (this.client.workspace?.inlayHint?.refreshSupport) void this.connection.languages.inlayHint.refresh();
  }
}
