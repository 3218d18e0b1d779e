import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/folders';
import { gridText } from '../support/grid-text';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

describe('in Restricted Mode', () => {
  let workbench: Workbench;
  const notification = (text: string) => workbench.page.locator('.notification-list-item', { hasText: text });

  before(async () => {
    const folder = folderWith({
      'gap.TextGrid': gridText(['one', 'two']).replace('xmin = 1 ', 'xmin = 1.5 '),
      'huge.TextGrid': Buffer.from(gridText(['café']) + `! ${'x'.repeat(1000)}\n`.repeat(54_000), 'latin1'),
    });
    workbench = await openWorkbench(folder, {
      isTrusted: false,
      theme: 'contrast',
      settings: { 'workbench.editorLargeFileConfirmation': 100 },
    });
  });
  after(() => workbench.close());

  it('the text is checked, and the side bar says what is left out', async () => {
    await until('the gap', async () => (await workbench.rules('gap.TextGrid')).includes('interval-gap'));
    assert.equal(await workbench.evaluate((vscode) => vscode.workspace.isTrusted), false);
    await workbench.run('intona.corpus.focus');
    await workbench.page.getByText('only the text is checked').waitFor();
  });

  it('a grid over 50 MB is sent to the command line, and locked if a save would alter it', async () => {
    await workbench.evaluate(
      (vscode, path) => vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path)),
      join(workbench.folder, 'huge.TextGrid'),
    );
    await notification('"intona check"').waitFor();
    await workbench.page.locator('.monaco-editor .view-line').first().click();
    await workbench.page.keyboard.type('x');
    await workbench.page.locator('.monaco-editor-overlaymessage', { hasText: 'read-only' }).waitFor();
    await workbench.run('workbench.action.closeAllEditors');
  });

  it('the example corpus is written where the user says', async () => {
    await workbench.start('intona.createExample');
    await workbench.page.locator('.quick-input-box input').fill(`${workbench.folder}/`);
    await workbench.page.getByRole('button', { name: 'Create Here' }).click();
    await until('the example', () =>
      existsSync(join(workbench.folder, 'intona-example/speaker-b/072.TextGrid')),
    );
  });
});
