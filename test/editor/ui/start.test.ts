import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/folders';
import { gridText } from '../support/grid-text';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

/** In this letter case, the name does not start the extension until the file is opened. */
const NAME = 'early.textGrid';
const stored = (typed: string) => Buffer.from(gridText(['café']) + typed, 'latin1');

describe('before the extension has started', () => {
  let workbench: Workbench;
  const onDisk = (name: string) => readFileSync(join(workbench.folder, name));

  async function typeAtEnd(name: string, text: string) {
    const { page } = workbench;
    await page.locator('.explorer-folders-view').getByText(name).dblclick();
    await workbench.focusIn(`.monaco-editor[data-uri$="${name}"]`);
    await page.keyboard.press('Control+End');
    await page.keyboard.type(text);
  }

  before(async () => {
    workbench = await openWorkbench(folderWith({ [NAME]: stored(''), 'notes.txt': '' }), {
      settings: { 'files.autoSave': 'afterDelay' },
    });
  });
  after(() => workbench.close());

  it('neither Auto Save nor the save key alters a Latin-1 grid, and both then work', async () => {
    const signal = join(folderWith(), 'go');
    await workbench.evaluate((_, signal) => {
      const { existsSync } = process.getBuiltinModule('node:fs');
      // Stops the whole extension host, as a slow start does.
      setImmediate(() => {
        while (!existsSync(signal)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      });
    }, signal);
    await typeAtEnd(NAME, '!');
    await workbench.page.keyboard.press('Control+S');
    await typeAtEnd('notes.txt', 'x');
    await until('Auto Save of the later file', () => onDisk('notes.txt').length > 0);
    assert.deepEqual(onDisk(NAME), stored(''));

    writeFileSync(signal, '');
    await until('the save', () => onDisk(NAME).equals(stored('!')));
    await workbench.page.locator('.tab', { hasText: NAME }).click();
    await workbench.page.locator('.view-line', { hasText: 'café' }).waitFor();
    await typeAtEnd(NAME, '!');
    await until('Auto Save', () => onDisk(NAME).equals(stored('!!')));
  });
});
