import assert from 'node:assert/strict';
import { exampleCorpus } from '../../../server/src/synthesis/example';
import { PROSODY_TEXT, synthesisedDelivery } from '../../support/delivery';
import { folderWith } from '../support/folders';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

describe("a vendor's delivery", () => {
  let workbench: Workbench;
  let original: string;
  const shown = () =>
    workbench.evaluate(({ window: { activeTextEditor: editor } }) => ({
      language: editor.document.languageId,
      text: editor.document.getText(),
    }));

  before(async () => {
    const files = synthesisedDelivery(exampleCorpus().slice(1, 4));
    original = files[PROSODY_TEXT];
    workbench = await openWorkbench(folderWith(files));
  });
  after(() => workbench.close());

  it('knows its prosody text, and flags and restores a deleted syllable', async () => {
    const [pinyin] = /(?<=\n\t\w+) \w+ \w+/.exec(original);
    await workbench.open(PROSODY_TEXT, pinyin);
    await until('the language', async () => (await shown()).language === 'prosody');
    await workbench.run('deleteWordRight');
    await workbench.run('deleteRight');
    await workbench.page.locator('.squiggly-warning, .squiggly-error').first().waitFor();
    assert.ok((await workbench.rules(PROSODY_TEXT)).includes('pinyin-characters-differ'));

    await workbench.run('editor.action.marker.next');
    await workbench.start('editor.action.quickFix');
    await workbench.page.locator('.action-widget .monaco-list-row.focused').waitFor();
    await workbench.page.keyboard.press('Enter');
    await until('the syllable', async () => (await shown()).text === original);
  });

  it('pictures a syllable in a hover', async () => {
    await workbench.hoverWith(PROSODY_TEXT, /\t[a-z]+\d /.exec(original)[0], 'img');
    await workbench.page.locator('.monaco-hover:visible').getByText('Play the sentence').waitFor();
  });
});
