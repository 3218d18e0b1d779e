import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleCorpus } from '../../../server/src/synthesis/example';
import { writeGrid } from '../../../server/src/textgrid/write';
import { exampleWorkbench } from '../support/example-workbench';
import { closeEditors } from '../support/timeline';
import { until } from '../support/wait';
import type { Workbench } from '../support/workbench';

const FIRST = 'speaker-a/001.TextGrid';
const TRUE_FIRST = writeGrid(exampleCorpus()[0].trueGrid(), 'long');

describe('the review queue', () => {
  let workbench: Workbench;
  /** The places of the rows, as the test found them. */
  let listed: string[];
  const read = (path: string) => readFileSync(join(workbench.folder, path), 'utf8');
  const press = (key: string) => workbench.page.keyboard.press(key);
  const places = (selector = '') =>
    workbench
      .pane('Review Queue')
      .locator(`.monaco-list-row${selector}`)
      .evaluateAll((rows) =>
        rows
          .sort((a, b) => a.dataset.index - b.dataset.index)
          .map((row) => /\S+TextGrid, [\d.]+ s/.exec(row.ariaLabel)[0]),
      );
  const listIs = (expected: string[]) =>
    until(expected.join(), async () => (await places()).join() === expected.join());
  const isAt = (place: string) => until(place, async () => (await places('.selected.focused'))[0] === place);
  const without = (place: string) => listed.filter((other) => other !== place);
  const placeIn = (path: string) => listed.find((place) => place.startsWith(path));
  const following = (place: string) => listed[listed.indexOf(place) + 1] ?? listed[0];

  async function walkTo(place: string) {
    for (const next of listed.slice(1, listed.indexOf(place) + 1)) {
      await press('ArrowDown');
      await isAt(next);
    }
  }

  async function undoes(place: string) {
    await press('u');
    await listIs(listed);
    await isAt(place);
  }

  before(async () => {
    workbench = await exampleWorkbench();
    await closeEditors(workbench);
    // A list draws only the rows that fit.
    await workbench.run('intona.corpus.focus');
    await workbench.pane('Corpus').locator('h3').click();
  });
  beforeEach(async () => {
    await workbench.run('intona.review.start');
    listed = await places();
    await press('Home');
    await isAt(listed[0]);
  });

  it('accepts a flag, saves the corrected file, and undoes that', async () => {
    const [before, place] = [read(FIRST), placeIn(FIRST)];
    await walkTo(place);
    await press('a');
    await isAt(following(place));
    assert.equal(read(FIRST), TRUE_FIRST);
    await undoes(place);
    assert.equal(read(FIRST), before);
  });

  it('skips a flag to the end', async () => {
    await press('s');
    await listIs([...listed.slice(1), listed[0]]);
    await isAt(listed[1]);
    await undoes(listed[0]);
  });

  it('keeps the label of the outlined row for good, and changes no grid', async () => {
    const last = listed.at(-1);
    const [path] = last.split(',');
    const before = read(path);
    // Unlike the End key, this moves the outline alone.
    await workbench.run('list.focusLast');
    await press('k');
    await listIs(without(last));
    await isAt(listed[0]);
    assert.ok(read('intona-review.jsonl').includes(path));
    assert.equal(read(path), before);
    await undoes(last);
  });

  it('accepts one flag when A is held down', async () => {
    for (let repeat = 0; repeat < 40; repeat++) await workbench.page.keyboard.down('a');
    await workbench.page.keyboard.up('a');
    await isAt(listed[1]);
    await undoes(listed[0]);
  });

  it('goes on from a flag that was corrected by hand', async () => {
    const fileAt = (place: string) => exampleCorpus().find(({ stem }) => place.startsWith(stem));
    const place = listed.slice(1).find(fileAt);
    await walkTo(place);
    await press('Enter');
    await workbench.focusIn('.editor-instance');
    await workbench.evaluate(
      ({ Range, window: { activeTextEditor: editor } }, text) =>
        editor.edit((edit) => edit.replace(new Range(0, 0, editor.document.lineCount, 0), text)),
      writeGrid(fileAt(place).trueGrid(), 'long'),
    );
    await listIs(without(place));
    await workbench.run('intona.review.focus');
    await press('ArrowDown');
    await isAt(following(place));
    await closeEditors(workbench);
  });
});
