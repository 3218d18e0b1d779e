import {
  type CancellationToken,
  type Connection,
  type Hover,
  LSPErrorCodes,
  type MarkupContent,
  type ProtocolRequestType,
  ResponseError,
  type WorkDoneProgressParams,
} from 'vscode-languageserver';
import { Cancellation, Cancelled } from '../base/cancel';
import { getOrAdd } from '../base/collections';
import { messageOf } from '../base/errors';
import { withoutPicturesAndCommands } from '../base/markdown';
import type { Work } from '../base/work';
import type { Requests, ResultOf } from '../protocol/requests';

/** `foreign` is a grid in a read-only format. */
export type Language = 'textgrid' | 'foreign' | 'melody' | 'prosody';
export type OfDocument = { textDocument: { uri: string } };
export type RequestType<Params, Result> = ProtocolRequestType<Params, Result, unknown, unknown, unknown>;
type Handler<Params, Result> = (params: Params, work: Work) => Result | Promise<Result>;
export type Answer<Result> = Result | null | undefined | Promise<Result | null | undefined>;

/** VS Code shows a longer hover as raw text. */
const MAX_HOVER_LENGTH = 99_000;

/** Lets several features, and both languages, answer one LSP request. */
export class Router {
  private readonly providers = new Map<
    string,
    { languages: Language[]; handler: Handler<never, unknown> }[]
  >();
  private readonly commands = new Map<string, Handler<never, unknown>>();

  constructor(
    private readonly connection: Connection,
    private readonly languageOf: (uri: string) => Language,
    private readonly isOwnClient: () => boolean,
  ) {
    this.answer('workspace/executeCommand', (params: { command: string; arguments?: unknown[] }, work) => {
      const handler = this.commands.get(params.command);
      if (!handler) throw new Error(`There is no command ${params.command}`);
      return handler(params.arguments?.[0] as never, work);
    });
  }

  get commandNames(): string[] {
    return [...this.commands.keys()];
  }

  /** Answers a request about a document. Lists from several providers are joined, and so are hovers. */
  provide<Params extends OfDocument, Result>(
    type: RequestType<Params, Result>,
    language: Language | Language[],
    handler: (params: Params, work: Work) => Answer<NoInfer<Result>>,
  ): void {
    const providers = getOrAdd(this.providers, type.method, () => []);
    if (providers.push({ languages: [language].flat(), handler }) > 1) return;
    this.answer(type.method, async (params: Params, work) => {
      const wanted = providers.filter((provider) =>
        provider.languages.includes(this.languageOf(params.textDocument.uri)),
      );
      const answers = await Promise.all(wanted.map((provider) => provider.handler(params as never, work)));
      return merge(
        answers.filter((answer) => answer !== undefined && answer !== null),
        this.isOwnClient(),
      );
    });
  }

  /** Answers one of our own requests. A handler without a result gives null. */
  request<Method extends keyof Requests>(
    method: Method,
    handler: Handler<Requests[Method]['params'], null extends ResultOf<Method> ? unknown : ResultOf<Method>>,
  ): void {
    this.answer(method, handler);
  }

  /** Answers any request. What the handler throws reaches the user as a plain message. */
  answer<Params, Result>(method: string, handler: Handler<Params, Result>): void {
    this.connection.onRequest(method, async (params: Params, token: CancellationToken) => {
      try {
        // LSP's own requests would need their progress begun and ended.
        const progressToken = method.startsWith('intona/')
          ? (params as WorkDoneProgressParams | null)?.workDoneToken
          : undefined;
        return (await handler(params, this.workFor(token, progressToken))) ?? null;
      } catch (error) {
        const code =
          error instanceof Cancelled ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed;
        return new ResponseError(code, messageOf(error));
      }
    });
  }

  /** A `workspace/executeCommand` with one argument. Its name must differ from every command of the client's. */
  command<Argument>(name: string, handler: Handler<Argument, unknown>): void {
    this.commands.set(name, handler);
  }

  private workFor(token: CancellationToken, progressToken?: string | number): Work {
    const cancellation = new Cancellation();
    token.onCancellationRequested(() => cancellation.cancel());
    const progress = (stage: string, done: number, total: number): void => {
      if (progressToken === undefined) return;
      const value = {
        kind: 'report',
        message: stage,
        percentage: Math.floor((100 * done) / Math.max(1, total)),
      };
      void this.connection.sendNotification('$/progress', { token: progressToken, value });
    };
    return { cancellation, progress };
  }
}

function merge(answers: unknown[], isOwnClient: boolean): unknown {
  if (answers.length === 0) return null;
  if (answers.every(Array.isArray)) return answers.flat();
  if (!answers.every(isHover)) return answers[0];
  const sections: string[] = [];
  for (const { contents } of answers) {
    const section = isOwnClient ? contents.value : withoutPicturesAndCommands(contents.value);
    if ([...sections, section].join('').length < MAX_HOVER_LENGTH) sections.push(section);
  }
  return { range: answers[0].range, contents: { kind: 'markdown', value: sections.join('\n\n') } };
}

function isHover(answer: unknown): answer is Hover & { contents: MarkupContent } {
  return typeof answer === 'object' && answer !== null && 'contents' in answer;
}
