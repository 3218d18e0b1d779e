import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { Place } from '../../../server/src/protocol/place';
import type { TimelineGrid } from '../../../server/src/protocol/timeline';
import type { PageState, PlayerHost, TimelineReader, TimelineView } from '../../webview/shared/calls';
import type { Channel } from '../../webview/shared/channel';
import type { Players } from '../playback/players';
import { openPage } from '../webview/page';
import { type Ask, askerOf } from './server';

export interface Surroundings {
  readonly extensionUri: vscode.Uri;
  readonly client: BaseLanguageClient;
  readonly players: Players;
}

/** Where a timeline opens: at a place, or as an earlier page of its grid was left. */
export type Start = Place & { state?: PageState };

/** VS Code takes about a second to load a text of this many characters. */
export const LONG_TEXT = 6e6;
export const LOADING = 'The text is being loaded. Editing starts in a moment.';

/** A timeline's page, with all that needs no text document: its sound, F0 and settings. */
export abstract class TimelinePage {
  /** What is selected in the page. */
  place: Place;
  protected readonly uri: string;
  protected readonly ask: Ask;
  protected readonly page: Channel<TimelineView>;
  protected isReady = false;
  protected firstStretch?: Promise<TimelineGrid | undefined>;
  private resumed?: PageState;

  constructor(
    readonly panel: vscode.WebviewPanel,
    { extensionUri, client, players }: Surroundings,
    { isLong, state, ...place }: Start & { isLong: boolean },
  ) {
    const uri = (this.uri = place.uri);
    this.place = { ...place, ...state?.selection };
    this.resumed = state;
    const ask = (this.ask = askerOf(client));
    this.page = openPage<TimelineView>(panel.webview, extensionUri, 'timeline', uri);
    players.attach(this.page, panel, { uri, onReady: () => this.fill() });
    // A failure shows when the whole grid is asked for.
    if (isLong)
      this.firstStretch = ask('grid', { uri, around: state?.view.start ?? place.start }).catch(
        () => undefined,
      );
    this.page.serve<Omit<TimelineReader, keyof PlayerHost>>({
      tile: (query) => ask('tile', { ...query, uri }),
      pitch: (query) => ask('pitch', { ...query, uri }),
      octaveErrors: (query) => ask('octaveErrors', { ...query, uri }),
      pitchPanel: (query) => ask('pitchPanel', { ...query, uri }),
    });
  }

  select(place: Place): void {
    this.place = { ...place, uri: this.uri };
    if (this.isReady) this.page.tell('select', place);
  }

  /** For a page that has just loaded. */
  protected async fill(): Promise<void> {
    this.isReady = true;
    this.sendSettings();
    await Promise.all([this.sendSources(), this.sendFirstGrid()]);
    if (this.resumed) this.page.tell('resume', this.resumed);
    else if (this.place.end > 0) this.page.tell('select', this.place);
    this.resumed = undefined;
  }

  protected async sendFirstGrid(): Promise<void> {
    const grid = await this.firstStretch;
    if (grid) this.page.tell('showGrid', { ...grid, obstacle: { message: LOADING } });
  }

  protected sendSettings(): void {
    const settings = vscode.workspace.getConfiguration('intona.timeline');
    this.page.tell('configure', {
      unit: settings.get('pitchUnit') === 'semitones' ? 'st' : 'hz',
      showSpectrogram: settings.get('spectrogram', true),
      dynamicRangeDb: settings.get('dynamicRange', 55),
    });
  }

  protected readonly sendSources = async (): Promise<void> => {
    this.page.tell('showSources', await this.ask('sources', { uri: this.uri }));
  };
}
