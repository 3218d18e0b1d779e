import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grid } from '../../support/grids';
import { folderWith } from '../support/folders';
import { gridText } from '../support/grid-text';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

const TOBI = grid({
  words: ['0 0.45 "red"', '0.45 1 "kites fly"'],
  tones: ['0.2 "H*"', '0.7 "L+H*"', '1 "L-L%"'],
  ipa: ['0 1 "\\sw"'],
});
const OTHER = gridText(['red', 'café'], 'words');

describe('editing a grid as text', () => {
  let workbench: Workbench;
  const textOf = (name = 'a.TextGrid') =>
    workbench.evaluate(
      async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(),
      join(workbench.folder, name),
    );
  const textHas = (pattern: RegExp, name?: string) =>
    until(String(pattern), async () => pattern.test(await textOf(name)));
  const shows = (selector: string, text: string) =>
    workbench.page.locator(selector, { hasText: text }).first().waitFor();
  const line = () =>
    workbench.evaluate(
      ({ window: { activeTextEditor: editor } }) => editor.document.lineAt(editor.selection.start).text,
    );

  async function answer(prompt: string, text?: string) {
    await shows('.quick-input-message', prompt);
    if (text !== undefined) await workbench.page.locator('.quick-input-box input').fill(text);
    await workbench.page.keyboard.press('Enter');
  }

  before(async () => {
    workbench = await openWorkbench(folderWith({ 'a.TextGrid': TOBI, 'b.TextGrid': OTHER }));
    await workbench.hoverWith('a.TextGrid', 'L+H*', 'text=MAE-ToBI');
  });
  afterEach(async () => {
    await workbench.page.keyboard.press('Escape');
    await workbench.open('a.TextGrid');
    await workbench.run('workbench.action.files.revert');
  });
  after(() => workbench.close());

  it('explains a trigraph, and shows durations', async () => {
    await workbench.hoverWith('a.TextGrid', '\\sw', 'text=U+0259');
    await shows('.view-line', '1000');
  });

  it("completes a label from the tier's profile", async () => {
    await workbench.open('a.TextGrid', 'H*');
    await workbench.run('type', { text: '+' });
    await workbench.run('editor.action.triggerSuggest');
    await shows('.suggest-widget .monaco-list-row', 'H+!H*');
    await workbench.page.keyboard.press('Tab');
    await textHas(/mark = "H\+!H\*"/);
  });

  it("moves both of a boundary's numbers as one is typed", async () => {
    await workbench.open('a.TextGrid', '.45');
    await workbench.page.locator('.linked-editing-decoration').first().waitFor();
    await workbench.page.keyboard.type('1');
    await textHas(/xmax = 0\.145 [^]*xmin = 0\.145 /);
  });

  it('goes to a time, and to a label in a closed file', async () => {
    await workbench.open('a.TextGrid', 'red');
    await workbench.page.keyboard.press('Control+K');
    await workbench.page.keyboard.press('g');
    await answer('Go to this time', '0,8');
    await until('the cursor', async () => (await line()).includes('kites'));
    await workbench.start('workbench.action.quickOpen', '#café');
    await shows('.quick-input-list .monaco-list-row', 'b.TextGrid');
  });

  it('splits an interval between two words, merges it again, and undoes both', async () => {
    await workbench.open('a.TextGrid', ' fly');
    await workbench.start('intona.splitInterval');
    await answer('Split at this time', '0.8');
    await textHas(/size = 3 [^]*"kites" \n +intervals \[3\]:\n +xmin = 0\.8 \n +xmax = 1 \n +text = "fly"/);
    await until('the cursor', async () => (await line()).includes('"fly"'));
    await workbench.run('intona.mergeWithPrevious');
    await textHas(/"kites fly"/);
    assert.equal(await textOf(), TOBI);
    await workbench.run('undo');
    await textHas(/"fly"/);
    await workbench.run('undo');
    assert.equal(await textOf(), TOBI);
  });

  it('adds and deletes points and intervals', async () => {
    await workbench.open('a.TextGrid', 'H*');
    await workbench.start('intona.insertPoint');
    await answer("The new point's time");
    await textHas(/points: size = 4 [^]*number = 0\.45 /);
    await until('the cursor', async () => (await line()).includes('mark = ""'));
    await workbench.run('intona.deletePoint');
    await until('the old text', async () => (await textOf()) === TOBI);
    await workbench.open('a.TextGrid', '\\sw');
    await workbench.run('intona.insertInterval', { time: 0.2, end: 0.3, label: 'x' });
    await textHas(/intervals: size = 3 [^]*text = "x"/);
    await until('the cursor', async () => (await line()).includes('"x"'));
    await workbench.run('intona.deleteInterval');
    await until('no x', async () => !(await textOf()).includes('"x"'));
  });

  it('duplicates, moves, removes and adds tiers', async () => {
    const tiersAre = (names: string) =>
      until(
        names,
        async () =>
          [...(await textOf()).matchAll(/item \[(\d)\][^]*?name = "(.*)"/g)]
            .map((tier) => tier[1] + tier[2])
            .join(' ') === names,
      );
    await workbench.open('a.TextGrid', 'red');
    await workbench.start('intona.duplicateTier');
    await answer("The copy's name", 'copy');
    await tiersAre('1words 2copy 3tones 4ipa');
    await until('the cursor', async () => (await line()).includes('"copy"'));
    await workbench.run('intona.moveTierDown');
    await tiersAre('1words 2tones 3copy 4ipa');
    await workbench.open('a.TextGrid', 'copy');
    await workbench.run('intona.removeTier');
    await tiersAre('1words 2tones 3ipa');
    await workbench.open('a.TextGrid', 'ipa');
    await workbench.run('intona.addPointTier', { name: 'notes' });
    await tiersAre('1words 2tones 3ipa 4notes');
  });

  it('previews the renaming of a label throughout the corpus, and undoes it in one step', async () => {
    await workbench.open('a.TextGrid', 'red');
    await workbench.start('editor.action.rename');
    await workbench.page.locator('.rename-box input:visible').fill('blue');
    await workbench.page.keyboard.press('Enter');
    await shows('.bulk-edit-panel .monaco-list-row', 'b.TextGrid');
    await workbench.page.locator('.bulk-edit-panel').getByRole('button', { name: 'Apply' }).click();
    const saved = (name: string) => readFileSync(join(workbench.folder, name), 'utf8');
    await until('the saves', () => ['a.TextGrid', 'b.TextGrid'].every((name) => /"blue"/.test(saved(name))));
    await workbench.page.locator('.bulk-edit-panel').waitFor({ state: 'hidden' });
    await workbench.page.locator('.tab.dirty').first().waitFor({ state: 'hidden' });
    await workbench.focusIn('.editor-instance');
    await workbench.page.keyboard.press('Control+Z');
    await until('the old files', () => saved('a.TextGrid') === TOBI && saved('b.TextGrid') === OTHER);
    await workbench.page.locator('.tab.dirty').first().waitFor({ state: 'hidden' });
  });

  it('opens completion at a $ in a melody file', async () => {
    writeFileSync(join(workbench.folder, 'a.melody'), '$hat = [b-f] =? [C-Z]\n$two = \n');
    await workbench.open('a.melody', ' \n');
    await workbench.focusIn('.editor-instance');
    await workbench.page.keyboard.type('$');
    await shows('.suggest-widget .monaco-list-row', '$hat');
    await workbench.run('workbench.action.revertAndCloseActiveEditor');
  });

  it('follows a closed file on disk', async () => {
    const path = join(workbench.folder, 'c.TextGrid');
    writeFileSync(path, gridText(['red '], 'words'));
    await until('the finding', async () =>
      (await workbench.rules('c.TextGrid')).includes('stray-whitespace'),
    );
    rmSync(path);
    await until('no finding', async () => (await workbench.rules('c.TextGrid')).length === 0);
  });

  it('shows the role of a tier that comes, and corrects it with a click', async () => {
    const [config, added] = ['intona.json', 'd.TextGrid'].map((name) => join(workbench.folder, name));
    const settings = '  // Ours\n  "labels": { "pause": ["_"] }\n}\n';
    writeFileSync(config, `{\n${settings}`);
    writeFileSync(added, gridText(['ba', 'na'], 'syllables'));
    await workbench.run('intona.corpus.focus');
    await workbench.pane('Corpus').getByText('syllables: "syllables"').click();
    await workbench.page.locator('.quick-input-list').getByText('ipa', { exact: true }).click();
    await workbench.pane('Corpus').getByText('syllables: "ipa"').waitFor();
    assert.equal(readFileSync(config, 'utf8'), `{\n  "tiers": {\n    "syllables": "ipa"\n  },\n${settings}`);
    [config, added].forEach((path) => rmSync(path));
    await workbench.pane('Corpus').getByText('syllables:').waitFor({ state: 'hidden' });
  });

  it('drafts an intona.json', async () => {
    await workbench.run('intona.init');
    const text = await workbench.evaluate((vscode) => vscode.window.activeTextEditor.document.getText());
    assert.equal(JSON.parse(text).tiers.words, 'words');
  });
});
