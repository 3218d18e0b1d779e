import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleCorpus } from '../../../server/src/synthesis/example';
import { writeGrid } from '../../../server/src/textgrid/write';
import { exampleWorkbench } from '../support/example-workbench';
import { closeEditors } from '../support/timeline';
import { until } from '../support/wait';
import type { Workbench } from '../support/workbench';

const HOSTILE = '<img src=x> ![](http://localhost/x) [go](command:workbench.action.closeAllEditors)';

describe('the workbench, on the example corpus', () => {
  let workbench: Workbench;
  const read = (path: string) => readFileSync(join(workbench.folder, path), 'utf8');
  const pane = (title: string) => workbench.pane(title);
  const hover = () => workbench.page.locator('.monaco-hover:visible');
  const choose = async (label: string) =>
    workbench.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();

  before(async () => {
    workbench = await exampleWorkbench();
  });
  beforeEach(() => closeEditors(workbench));

  it('lists the corpus in the side bar', async () => {
    await workbench.run('intona.corpus.focus');
    for (const text of ['120 grids', '3 speakers', 'interval-overlap'])
      await pane('Corpus').getByText(text).first().waitFor();
  });

  it("draws a squiggle, whose link opens the rule's page", async () => {
    const place = ['speaker-a/019.TextGrid', String(exampleCorpus()[18].planted().end)] as const;
    await workbench.open(...place);
    await workbench.page.locator('.squiggly-warning').waitFor();
    await workbench.hoverWith(...place, 'a.code-link');
    await hover().locator('a.code-link').click();
    const heading = (await workbench.webview('h2#interval-gap')).locator('h2#interval-gap');
    await until('the rule to be in view', () =>
      heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < innerHeight),
    );
  });

  it('pictures a contour and its neighbours in a hover, and follows a link', async () => {
    const [, label] = exampleCorpus()[1].grid().tiers[0].labels;
    await workbench.hoverWith(
      'speaker-b/002.TextGrid',
      `"${label}"`,
      'a[data-href^="command:intona.reveal"]',
    );
    const widths = await hover()
      .locator('img')
      .evaluateAll((images) => images.map((image) => image.naturalWidth));
    assert.ok(widths.length >= 3 && widths.every((width) => width > 0));
    await hover().locator('a[data-href^="command:intona.reveal"]').first().click();
    await until('another file', () =>
      workbench.evaluate(
        (vscode) => vscode.window.activeTextEditor?.document.fileName.endsWith('002.TextGrid') === false,
      ),
    );
  });

  it('shows a label that looks like markup as text', async () => {
    const path = 'speaker-b/004.TextGrid';
    const requests: string[] = [];
    workbench.page.on('request', (request) => requests.push(request.url()));
    // Typed, not written to disk: VS Code reads a changed file in its own time, which moves the cursor.
    await workbench.open(path);
    await workbench.evaluate(async ({ Range, window: { activeTextEditor: editor } }, hostile) => {
      const { document } = editor;
      const { 0: label, index } = /(?<=text = ")[^"]+/.exec(document.getText());
      const range = new Range(document.positionAt(index), document.positionAt(index + label.length));
      await editor.edit((edit) => edit.replace(range, hostile));
    }, HOSTILE);
    await workbench.hoverWith(path, '<img', 'text=<img src=x>');
    assert.equal(
      await hover().locator('img:not([src^="data:"]), a[data-href*="closeAllEditors"]').count(),
      0,
    );

    const uri = await workbench.evaluate((vscode) => vscode.window.activeTextEditor.document.uri.toString());
    await workbench.run('intona.results.show', HOSTILE, [
      { uri, start: 0, end: 1, label: HOSTILE, detail: HOSTILE },
    ]);
    // The title comes a moment after the row, and would move it from under the pointer.
    await pane('Results').locator('.message', { hasText: '<img src=x>' }).waitFor();
    await pane('Results').locator('.monaco-list-row', { hasText: '<img src=x>' }).hover();
    await workbench.page.locator('.workbench-hover', { hasText: '<img src=x>' }).waitFor();
    assert.equal(await pane('Results').locator('a.monaco-link, .monaco-button').count(), 0);
    assert.deepEqual(
      requests.filter((url) => url.endsWith('/x')),
      [],
    );
    await workbench.run('intona.results.clear');
  });

  it('drafts breaks into a new tier of a file that has none, and adopts them in the queue', async () => {
    const path = 'speaker-b/006.TextGrid';
    const grid = exampleCorpus()[5].grid();
    const unlabelled = writeGrid({ ...grid, tiers: grid.tiers.slice(0, 3) }, 'long');
    writeFileSync(join(workbench.folder, path), unlabelled);
    await workbench.open(path);
    await workbench.start('intona.draftLabels');
    await choose('Breaks');
    await choose('This file');
    await workbench.page.getByText('drafted labels. The least certain').first().waitFor();
    await workbench.run('workbench.action.files.saveAll');
    assert.match(read(path), /name = "draft /);
    assert.ok(read(path).includes(unlabelled.slice(unlabelled.indexOf('item [1]'))));
    await workbench.run('intona.review.accept');
    await until('the draft to be adopted', () => /name = "breaks"/.test(read(path)));
    assert.doesNotMatch(read(path), /name = "draft /);
    await workbench.run('intona.review.start');
  });

  it('aligns a recording that has only a transcript, and lists the word that it cannot read', async () => {
    const [file] = exampleCorpus();
    const words = file.trueGrid().tiers.find(({ name }) => name === 'words').labels;
    writeFileSync(
      join(workbench.folder, 'speaker-a/new.wav'),
      readFileSync(join(workbench.folder, 'speaker-a/001.wav')),
    );
    writeFileSync(join(workbench.folder, 'speaker-a/new.lab'), `${words.join(' ')} 42`);
    await workbench.start('intona.alignTranscripts');
    await choose('No dictionary');
    await workbench.page.getByText('No phones are known for 1 word').first().waitFor();
    assert.match(read('speaker-a/new.TextGrid'), /name = "words"[^]*"42"[^]*name = "phones"[^]*"spn"/);
  });

  it('fixes the closed files of the corpus', async () => {
    const path = 'speaker-a/055.TextGrid';
    await workbench.start('intona.fixAllInCorpus');
    await choose('Safe and unsafe');
    await until('the overlap to go', async () => !(await workbench.rules(path)).includes('interval-overlap'));
    assert.notEqual(read(path), writeGrid(exampleCorpus()[54].grid(), 'long'));
  });

  it('has a walkthrough', async () => {
    await workbench.run('intona.openWalkthrough');
    await workbench.page.getByText('Open the example corpus').waitFor();
  });
});
