import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleWorkbench } from '../support/example-workbench';
import { ROOT } from '../support/folders';
import { until } from '../support/wait';
import type { Workbench } from '../support/workbench';

const FILE = 'notes.melody';

describe('a .melody file beside the example corpus', () => {
  let workbench: Workbench;
  const hover = () => workbench.page.locator('.monaco-hover:visible');
  const openFile = () => workbench.evaluate((vscode) => vscode.window.activeTextEditor?.document.fileName);

  before(async () => {
    workbench = await exampleWorkbench();
    const { folder } = workbench;
    const command = [join(ROOT, 'dist/cli.js'), 'code', 'speaker-b/002.TextGrid', '--out', FILE];
    execFileSync(process.execPath, command, { cwd: folder });
    const coded = readFileSync(join(folder, FILE), 'utf8');
    writeFileSync(join(folder, FILE), `$hat = [b-f] =? [C-Z]\ntyped: b=C\nb#\n${coded}`);
  });
  beforeEach(() => workbench.run('workbench.action.closeAllEditors'));
  after(async () => {
    await workbench.run('intona.results.clear');
    rmSync(join(workbench.folder, FILE));
  });

  it('pictures a typed code and its five neighbours, and opens one', async () => {
    await workbench.hoverWith(FILE, 'b=C', 'table img');
    const widths = await hover()
      .locator('img')
      .evaluateAll((images) => images.map((image) => image.naturalWidth));
    assert.equal(widths.filter((width) => width > 0).length, 6);
    assert.deepEqual(await workbench.rules(FILE), ['melody-symbol']);
    await hover().locator('table a[data-href^="command:intona.reveal"]').first().click();
    await until('a grid', async () => (await openFile())?.endsWith('.TextGrid'));
  });

  it("lists more neighbours of a line's source", async () => {
    await workbench.hoverWith(FILE, '@ "speaker-b', 'img[alt^="F0 contour"]');
    await hover().getByText('more…').click();
    await workbench.page.getByText('The phrases most like').waitFor();
  });

  it('finds a pattern from its lens', async () => {
    await workbench.open(FILE);
    await workbench.page.locator('.codelens-decoration a', { hasText: 'Find in corpus' }).click();
    await workbench.page.getByText(/\d+ matches of \$hat/).waitFor();
  });
});
