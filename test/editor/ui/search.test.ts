import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIALOGUE } from '../../service/search/support';
import { tier } from '../../support/grids';
import { folderWith } from '../support/folders';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

const FILES = {
  'talk.TextGrid': DIALOGUE,
  'wide.TextGrid': Buffer.from(`\ufeff${tier('0 1 "well"', '1 2 "ɔ"')}`, 'utf16le'),
};

describe('search, replace and export', () => {
  let workbench: Workbench;
  const results = () => workbench.pane('Results');
  const picker = () => workbench.page.locator('.quick-input-widget');
  const bytesOf = (name: string) => readFileSync(join(workbench.folder, name));
  const textOf = (name: string) =>
    workbench.evaluate(
      async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(),
      join(workbench.folder, name),
    );

  before(async () => {
    workbench = await openWorkbench(folderWith(FILES, 'ann'));
  });
  after(() => workbench.close());

  it('names the fault of a query as it is typed, then counts and lists the results', async () => {
    await workbench.start('intona.find');
    await picker().locator('input').fill('tier:wrods');
    await picker().getByText('No file has a tier "wrods"').waitFor();
    await picker().locator('input').fill('well');
    await picker().getByText('3 results in 2 files').waitFor();
    await workbench.page.keyboard.press('Enter');
    await results().getByText('B - words').click();
    const line = () =>
      workbench.evaluate((vscode) => {
        const editor = vscode.window.activeTextEditor;
        return editor?.document.lineAt(editor.selection.start.line - 1).text.trim();
      });
    await until('the label to be shown', async () => (await line()) === 'xmax = 1.5');
  });

  it('exports the results', async () => {
    await workbench.start('intona.exportResults');
    await picker().getByText('Labels and times only').click();
    await picker().getByRole('button', { name: 'OK' }).click();
    await until('the table', () => existsSync(join(workbench.folder, 'intervals.csv')));
    assert.match(
      bytesOf('intervals.csv').toString(),
      /^\ufefffile,.*\ntalk.TextGrid,A,.*\ntalk.TextGrid,B,.*\nwide.TextGrid,ann,.*\n$/,
    );
  });

  it('previews a replacement, keeps the encoding, and undoes it in one step', async () => {
    await workbench.run('notifications.clearAll');
    await workbench.start('intona.replaceInResults', 'fine');
    await workbench.page.locator('.bulk-edit-panel').getByRole('button', { name: 'Apply' }).click();
    const replaced = Buffer.from(
      FILES['wide.TextGrid'].toString('utf16le').replace('well', 'fine'),
      'utf16le',
    );
    await until('the closed file to be saved', () => bytesOf('wide.TextGrid').equals(replaced));
    assert.equal(await textOf('talk.TextGrid'), DIALOGUE.replaceAll('well', 'fine'));

    await workbench.page.locator('.notifications-toasts').getByRole('button', { name: 'Undo' }).click();
    await until('the old bytes', () =>
      Object.entries(FILES).every(([name, content]) => bytesOf(name).equals(Buffer.from(content))),
    );
  });

  it('asks about a random sample, and gives the error rate', async () => {
    await workbench.start('intona.checkRandomSample', 'tier:words sample:3');
    for (const [index, answer] of ['Right', 'Wrong', 'Right'].entries()) {
      await picker()
        .getByText(`${index + 1} of 3`)
        .waitFor();
      await picker().getByText(answer, { exact: true }).click();
    }
    await results()
      .getByText('1 of 3 labels is wrong: 33.3%, with a 95% interval from 0.8% to 90.6%.')
      .waitFor();
  });
});
