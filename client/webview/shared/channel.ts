import { messageOf } from '../../../server/src/base/errors';

type AnyCall = (params: never) => unknown;
export type Params<Call> = Call extends (params: infer Given) => unknown ? Given : never;
export type Result<Call> = Call extends (params: never) => infer Returned ? Returned : never;

/** An implementation of `Calls`, each of which may take its time. */
type Handlers<Calls> = {
  [Name in keyof Calls]: (
    params: Params<Calls[Name]>,
  ) => Result<Calls[Name]> | PromiseLike<Result<Calls[Name]>>;
};

export type Message =
  | { id?: number; name: string; params: unknown }
  | { id: number; result: unknown }
  | { id: number; error: string };

/** Typed calls over `postMessage`. A webview has one end and the extension the other. */
export class Channel<Remote> {
  private readonly handlers = new Map<string, AnyCall>();
  private readonly waiting = new Map<
    number,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();
  private lastId = 0;

  constructor(private readonly post: (message: Message) => void) {}

  serve<Local>(handlers: Handlers<Local>): void {
    for (const [name, handler] of Object.entries<AnyCall>(handlers)) this.handlers.set(name, handler);
  }

  call<Name extends keyof Remote & string>(
    name: Name,
    params: Params<Remote[Name]>,
  ): Promise<Result<Remote[Name]>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      this.post({ id, name, params });
    });
  }

  /** A call that wants no answer. */
  tell<Name extends keyof Remote & string>(name: Name, params: Params<Remote[Name]>): void {
    this.post({ name, params });
  }

  /** Rejects only when a handler fails and its caller wanted no answer. */
  async receive(message: Message): Promise<void> {
    if (!('name' in message)) {
      const caller = this.waiting.get(message.id);
      this.waiting.delete(message.id);
      if ('error' in message) caller?.reject(new Error(message.error));
      else caller?.resolve(message.result);
      return;
    }
    const { id, name, params } = message;
    try {
      const handler = this.handlers.get(name);
      if (!handler) throw new Error(`Unknown call: ${name}`);
      const result = await handler(params as never);
      if (id !== undefined) this.post({ id, result });
    } catch (error) {
      if (id === undefined) throw error;
      this.post({ id, error: messageOf(error) });
    }
  }
}
