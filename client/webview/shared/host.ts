import { Channel, type Message } from './channel';

declare function acquireVsCodeApi(): {
  postMessage(message: Message): void;
  getState(): unknown;
  setState(state: unknown): void;
};

/** Also keeps a page's state while the window reloads. */
export const editorApi = acquireVsCodeApi();

export function connect<Host>(): Channel<Host> {
  const channel = new Channel<Host>((message) => editorApi.postMessage(message));
  window.addEventListener(
    'message',
    (event: MessageEvent<string>) => void channel.receive(JSON.parse(event.data) as Message),
  );
  return channel;
}
