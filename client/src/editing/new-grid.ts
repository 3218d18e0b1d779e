import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import { USUAL_SILENCE_SEC } from '../../../server/src/protocol/new-grid';
import { withServerProgress } from '../progress';
import { request } from '../requests';
import { openTimeline } from '../timeline/open';

const MOST_NAMED_FAILURES = 3;
const RECORDING_OR_GRID = /\.(wav|flac|aif[fc]?|og[ga]|opus|mp3|sph|nist|textgrid)$/i;
const CUTS = [
  { label: 'One interval on each tier', shortestSilenceSec: undefined },
  {
    label: 'Cut at silences',
    description: `of ${USUAL_SILENCE_SEC} s or more`,
    shortestSilenceSec: USUAL_SILENCE_SEC,
  },
];

/** The Explorer passes the file that was clicked, and all that are selected. */
export async function newTextGrid(
  client: BaseLanguageClient,
  clicked?: unknown,
  selected?: unknown,
): Promise<void> {
  const given = [Array.isArray(selected) && selected.length > 0 ? selected : clicked].flat();
  const files = given.every((each) => each instanceof vscode.Uri) ? given : await filesAtHand();
  if (!files) return;
  const uris = files.map((uri) => client.code2ProtocolConverter.asUri(uri));
  const usual = await request(client, 'intona/planNewGrids', { uris });
  const title = usual.count === 1 ? 'New TextGrid' : `New TextGrids for ${usual.count} recordings`;
  const prompt = 'The tiers, with commas between. ":point" after a name makes a point tier.';
  const tiers = await vscode.window.showInputBox({ title, prompt, value: usual.tiers, ignoreFocusOut: true });
  const cut = tiers && (await vscode.window.showQuickPick(CUTS, { title, ignoreFocusOut: true }));
  if (!cut) return;

  const { shortestSilenceSec } = cut;
  const options = { uris, shortestSilenceSec, tiers: tiers === usual.tiers ? undefined : tiers };
  const { made, failures } = await withServerProgress(client, title, (token, workDoneToken) =>
    request(client, 'intona/newGrids', { ...options, workDoneToken }, token),
  );
  if (failures.length > 0) {
    const causes = failures.slice(0, MOST_NAMED_FAILURES).join('; ');
    void vscode.window.showWarningMessage(
      inert(`No grid was made for ${countOf(failures.length, 'recording')}. ${causes}`),
    );
  } else if (made.length > 1)
    void vscode.window.showInformationMessage(`Made ${countOf(made.length, 'grid')}.`);
  if (made.length > 0) await openTimeline(made[0]);
}

/** The recording or the empty grid in the active tab, or else what the person picks. */
async function filesAtHand(): Promise<vscode.Uri[] | undefined> {
  const { uri } = (vscode.window.tabGroups.activeTabGroup.activeTab?.input ?? {}) as { uri?: vscode.Uri };
  const hasText = vscode.workspace.textDocuments.some(
    (document) => document.uri.toString() === uri?.toString() && /\S/.test(document.getText()),
  );
  if (uri && RECORDING_OR_GRID.test(uri.path) && !hasText) return [uri];
  const folders = vscode.workspace.workspaceFolders?.map((folder) => folder.uri) ?? [];
  const choices = [
    ...(folders.length > 0 ? [{ label: 'Every recording that has no grid', folders }] : []),
    { label: 'Choose recordings…', folders: undefined },
  ];
  const choice = await vscode.window.showQuickPick(choices, { title: 'New TextGrid' });
  return (
    choice &&
    (choice.folders ?? vscode.window.showOpenDialog({ canSelectMany: true, openLabel: 'New TextGrid' }))
  );
}
