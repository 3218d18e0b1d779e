import { join } from 'node:path';
import { type Connection, type Diagnostic, DiagnosticSeverity, type Range } from 'vscode-languageserver';
import { packageRoot } from '../host/package';
import type { Finding } from '../protocol/finding';
import { CORPUS_CHANGED, type Settings } from '../protocol/overview';
import type { Analysis } from '../service/analysis';
import { uriOf } from '../corpus/uris';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};
const ANNOUNCE_MS = 250;

/** The part of the session that a Publisher needs. */
interface Audience {
  readonly connection: Connection;
  readonly analysis: Analysis;
  readonly documents: { get(uri: string): { version: number } | undefined };
  readonly settings: Settings;
  uriOf(path: string): string;
  refreshInlayHints(): void;
}

/** Pushes each file's findings, once for all the changes of one turn of the event loop. */
export class Publisher {
  private readonly due = new Set<string>();
  /** Where each file's findings are shown. A document may spell its URI otherwise than the closed file does. */
  private readonly shownAt = new Map<string, string>();
  private announcement?: NodeJS.Timeout;

  constructor(private readonly session: Audience) {}

  schedule(path: string): void {
    if (this.due.size === 0) setImmediate(() => this.flush());
    this.due.add(path);
  }

  /** Tells the client's views, soon, that they are out of date. */
  announce(): void {
    this.announcement ??= setTimeout(() => {
      this.announcement = undefined;
      void this.session.connection.sendNotification(CORPUS_CHANGED);
    }, ANNOUNCE_MS);
  }

  private flush(): void {
    const { connection, analysis, documents, settings } = this.session;
    for (const path of this.due) {
      // Its findings point into an older text, and new ones are on their way.
      if (analysis.isDue(path)) continue;
      const uri = this.session.uriOf(path);
      const diagnostics = analysis.results.of(path).map((finding) => toDiagnostic(finding, uri));
      const before = this.shownAt.get(path) ?? uri;
      if (before !== uri) void connection.sendDiagnostics({ uri: before, diagnostics: [] });
      if (diagnostics.length > 0) this.shownAt.set(path, uri);
      else this.shownAt.delete(path);
      void connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
    }
    if (settings.showPredictions && [...this.due].some((path) => analysis.corpus.isOpen(path)))
      this.session.refreshInlayHints();
    this.due.clear();
    this.announce();
  }
}

function rangeOf({ line, column, endLine, endColumn }: Finding): Range {
  return {
    start: { line: line - 1, character: column - 1 },
    end: { line: endLine - 1, character: endColumn - 1 },
  };
}

export function isOnLines({ line, endLine }: Finding, range: Range): boolean {
  return line - 1 <= range.end.line && range.start.line <= endLine - 1;
}

export function toDiagnostic(finding: Finding, uri: string): Diagnostic {
  const { rule, severity, message, related, tier, start, end, suspicion, given, suggested } = finding;
  return {
    range: rangeOf(finding),
    severity: SEVERITIES[severity],
    source: 'intona',
    code: rule,
    codeDescription: { href: `${uriOf(join(packageRoot(), 'docs', 'rules.md'))}#${rule}` },
    message,
    relatedInformation: related?.map((place) => {
      const position = { line: place.line - 1, character: place.column - 1 };
      return { location: { uri, range: { start: position, end: position } }, message: place.message };
    }),
    data: { tier, start, end, suspicion, given, suggested },
  };
}
