import * as vscode from 'vscode';
import { type PlayerHost, type PlayerView, type Stretch, withContext } from '../../webview/shared/calls';
import type { Channel } from '../../webview/shared/channel';
import { setContext, showError } from '../commands';
import type { Ask } from '../timeline/server';
import { openPage } from '../webview/page';

const PLAYER_VIEW = 'intona.player';

interface Page {
  readonly channel: Channel<PlayerView>;
  /** The grid that it shows, if it is a timeline. */
  readonly uri?: string;
  isAllowed: boolean;
  isPlaying: boolean;
}

/**
 * Only a webview can make sound on the user's side of a remote connection. Any open timeline or chart will do;
 * without one, a small view opens in the side bar. None of this moves the focus.
 */
export class Players implements vscode.WebviewViewProvider {
  private readonly pages = new Set<Page>();
  /** What is to be played as soon as a page is ready. */
  private waiting?: Stretch;
  /** Whether this browser wants a click in each page before it makes sound. */
  private needsClicks = false;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly ask: Ask,
  ) {}

  register(): vscode.Disposable {
    return vscode.window.registerWebviewViewProvider(PLAYER_VIEW, this, {
      webviewOptions: { retainContextWhenHidden: true },
    });
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.attach(openPage<PlayerView>(view.webview, this.extensionUri, 'player'), view);
  }

  /** Lets a page play until its view closes. `onReady` is called each time that the page has loaded. */
  attach(
    channel: Channel<PlayerView>,
    view: { onDidDispose: vscode.Event<void> },
    { uri, onReady }: { uri?: string; onReady?: () => Promise<void> | void } = {},
  ): void {
    const page: Page = { channel, uri, isAllowed: false, isPlaying: false };
    channel.serve<PlayerHost>({
      ready: () => {
        this.pages.add(Object.assign(page, { isAllowed: false, isPlaying: false }));
        if (this.waiting) channel.tell('play', this.waiting);
        this.waiting = undefined;
        return onReady?.();
      },
      sound: (query) => this.ask('sound', query),
      playerChanged: (state) => {
        if (state.isPlaying && !page.isPlaying) this.stop(page);
        Object.assign(page, state);
        this.publishState();
      },
      soundRefused: () => void (this.needsClicks = true),
      showError,
    });
    view.onDidDispose(() => {
      this.pages.delete(page);
      this.publishState();
    });
  }

  /** A stretch without length is played with its context. `isOptional` lets a grid without sound pass quietly. */
  async play({ uri, start, end }: Stretch, { isOptional = false } = {}): Promise<void> {
    if (isOptional || this.pages.size === 0) {
      const { silence } = await this.ask('sources', { uri });
      if (silence && isOptional) return;
      if (silence) throw new Error(silence);
    }
    const stretch = end > start ? { uri, start: Math.max(0, start), end } : withContext({ uri, start, end });
    // The grid's own timeline shows the playhead, but a page that needs no click comes first.
    const merit = (page: Page): number =>
      (this.needsClicks ? 4 : 1) * Number(page.isAllowed) + 2 * Number(page.uri === uri);
    const best = [...this.pages].sort((a, b) => merit(b) - merit(a)).at(0);
    if (best) return best.channel.tell('play', stretch);

    this.waiting = stretch;
    setContext('needsPlayer', true);
    await vscode.commands.executeCommand(`${PLAYER_VIEW}.focus`, { preserveFocus: true });
  }

  stop(except?: Page): void {
    this.waiting = undefined;
    for (const page of this.pages) if (page !== except && page.isPlaying) page.channel.tell('stop', {});
  }

  private publishState(): void {
    const isPlaying = [...this.pages].some((page) => page.isPlaying);
    setContext('isPlaying', isPlaying);
  }
}
