import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import { exampleCorpus } from '../../../server/src/synthesis/example';
import { writeGrid } from '../../../server/src/textgrid/write';
import { exampleWorkbench } from '../support/example-workbench';
import { chartOf, closeEditors, listenTo, openTimeline, timelineOf, uriOf } from '../support/timeline';
import { until } from '../support/wait';
import type { Workbench } from '../support/workbench';

const MARKUP = '<img src=x>![](http://localhost/x)';
const [first, second] = exampleCorpus();
const TIER_COUNT = first.grid().tiers.length;

describe('charts and sound, on the example corpus', () => {
  let workbench: Workbench;
  const complaints: string[] = [];
  const press = (key: string) => workbench.page.keyboard.press(key);
  const read = (path: string) => readFileSync(join(workbench.folder, path));
  const shows = (chart: Frame, text: string) =>
    chart.locator('svg text', { hasText: text }).first().waitFor();

  /** The seconds of the first piece of sound that an action starts in a page. */
  async function soundOf(frame: Frame, action: () => Promise<unknown>) {
    await workbench.run('intona.stop');
    const heard = await listenTo(frame);
    await action();
    const piece = await until('sound', async () => (await heard())[0]);
    assert.ok(piece.peak > 0.01 && piece.state === 'running');
    return piece.durationSec;
  }

  before(async () => {
    workbench = await exampleWorkbench();
    const hostile = join(workbench.folder, 'speaker-b/004.TextGrid');
    writeFileSync(hostile, readFileSync(hostile, 'utf8').replace(/text = "[^"]+"/, `text = "${MARKUP}"`));
    workbench.page.on(
      'console',
      (line) => /Content Security/.test(line.text()) && complaints.push(line.text()),
    );
    workbench.page.on('request', (request) => request.url().endsWith('/x') && complaints.push(request.url()));
  });
  afterEach(() => assert.deepEqual(complaints.splice(0), []));
  after(() => closeEditors(workbench));

  it('opens every chart', async () => {
    for (const [kind, text] of Object.entries({
      f0: 'F0 (Hz)',
      neighbours: 'Nearest contours to',
      patterns: 'Mean F0 by tone',
      factors: 'Importance of contextual factors',
      confusion: 'Label in the corpus',
      map: 'Map of the contours',
    })) {
      const chart = await chartOf(workbench, kind);
      await shows(chart, text);
      assert.ok((await chart.locator('.role-mark path').count()) > 5, kind);
    }
  });

  it('previews a point of the map, and opens and plays it on a click', async () => {
    const chart = await chartOf(workbench, 'map');
    await chart.locator('[name=colour]').selectOption('tone');
    await chart.locator('.role-legend-title', { hasText: 'tone' }).waitFor();
    const point = chart.locator('.mark-symbol.role-mark path').last();
    await point.hover({ force: true });
    await chart.locator('.preview_marks path').waitFor({ state: 'attached' });
    const file = /speaker-.\/\d+\.TextGrid/.exec(await chart.locator('#vg-tooltip-element').innerText())[0];
    assert.ok((await soundOf(chart, () => point.click({ force: true }))) < 1);
    const shown = await workbench.evaluate(({ window }) => window.visibleTextEditors[0].document.fileName);
    assert.ok(shown.endsWith(file));
  });

  it('names, splits and selects clusters, plays one, and drafts them as one step', async () => {
    const path = `${first.stem}.TextGrid`;
    const before = read(path);
    const chart = await chartOf(workbench, 'clusters');
    const row = (id: number) => chart.getByRole('group', { name: `Cluster ${id}`, exact: true });
    const click = (name: string, within: Pick<Frame, 'getByRole'> = chart) =>
      within.getByRole('button', { name }).click();
    await chart.locator('[name=clusters]').selectOption('1');
    await row(2).waitFor({ state: 'detached' });
    await click('Split', row(1));
    await row(2).getByRole('textbox').fill('rise');
    await press('Enter');
    await shows(chart, '2 rise (n =');
    assert.ok((await soundOf(chart, () => click('▶ 1', row(2)))) < 1);

    await click('Show Map');
    await shows(chart, 't-SNE 1');
    const cloud = chart.locator('.mark-symbol.role-mark').first();
    await cloud.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await cloud.boundingBox();
    const { mouse } = workbench.page;
    await mouse.move(x + width / 4, y + height / 4);
    await mouse.down();
    await mouse.move(x + width * 0.6, y + height * 0.6, { steps: 3 });
    await mouse.up();
    await click('Cluster the Selection');
    await row(3).waitFor();

    await click('Draft a Tier');
    await workbench.page.getByText('The name of the new tier').first().waitFor();
    await press('Enter');
    await workbench.page
      .getByText(/Drafting clusters: \d+ files changed/)
      .first()
      .waitFor();
    await until('the draft', () => /"draft clusters"[^]*"rise"/.test(String(read(path))));
    await click('Undo Draft');
    await workbench.page.getByText('was taken back').first().waitFor();
    assert.deepEqual(read(path), before);
    // So many changed files renew the models, which the next tests need.
    await workbench.run('intona.retrain');
    await workbench.run('notifications.clearAll');
  });

  it('models a typed phrase, says what is wrong with a bad one, and follows the theme', async () => {
    const chart = await chartOf(workbench, 'patterns');
    const type = async (phrase: string) => {
      await chart.locator('[name=phrase]').fill(phrase);
      await press('Enter');
    };
    await type('xyz9');
    await chart.getByRole('status').getByText('xyz9').waitFor();
    await type('ma* li4');
    await shows(chart, 'Stylised F0 of ma* li4');
    const ink = () => chart.locator('.role-title-text text').getAttribute('fill');
    const light = await ink();
    await workbench.setTheme('contrast');
    await until('white ink', async () => (await ink()) === '#ffffff');
    assert.notEqual(light, '#ffffff');
  });

  it('shows labels as text, follows an edit, and exports in print colours', async () => {
    await closeEditors(workbench);
    await workbench.open('speaker-b/004.TextGrid');
    const chart = await chartOf(workbench, 'f0');
    await chart.locator('svg text', { hasText: /^</ }).hover({ force: true });
    await chart.locator('#vg-tooltip-element', { hasText: MARKUP }).waitFor();
    assert.equal(await chart.locator('img').count(), 0);

    await workbench.evaluate(({ window }) => {
      const [editor] = window.visibleTextEditors;
      const at = editor.document.positionAt(editor.document.getText().indexOf('name = "') + 8);
      return editor.edit((edit) => edit.insert(at, 'my '));
    });
    await shows(chart, 'my words');

    const exported = async (button: string, name: string) => {
      await chart.getByRole('button', { name: button }).click();
      const input = workbench.page.locator('.quick-input-box input');
      await until('the dialog', async () => (await input.inputValue()).endsWith(name));
      await workbench.page.getByRole('button', { name: 'OK' }).click();
      return until(name, () => read(name).length > 0 && read(name));
    };
    assert.match(String(await exported('SVG', 'f0.svg')), /^<svg[^]*#1f1f1f[^]*&lt;img/);
    const png = await exported('PNG', 'f0.png');
    assert.ok(png.toString('latin1', 1, 4) === 'PNG' && png.readUInt32BE(16) > 2400);
    assert.ok(String(await exported('CSV', 'f0.csv')).includes(`${MARKUP},my words`));
    assert.match(JSON.parse(String(await exported('Spec', 'f0.vl.json'))).$schema, /vega-lite/);
  });

  it('plays an interval and a similar contour from the hover, and a row of the results', async () => {
    await closeEditors(workbench);
    const path = `${second.stem}.TextGrid`;
    const { labels, starts, ends } = second.grid().tiers[0];
    await workbench.open(path, `"${labels[1]}"`);
    await workbench.run('intona.showF0');
    const { frame } = await timelineOf(workbench, path, TIER_COUNT);
    const links = workbench.page.locator('.monaco-hover:visible a[data-href^="command:intona.play"]');
    const hover = () => workbench.hoverWith(path, `"${labels[1]}"`, 'a[data-href^="command:intona.reveal"]');
    const isOwn = `[data-href*="${second.stem.slice(-3)}.TextGrid"]`;

    await hover();
    const ownSec = await soundOf(frame, () => links.and(workbench.page.locator(isOwn)).first().click());
    assert.ok(Math.abs(ownSec - (ends[1] - starts[1])) < 0.002);
    await hover();
    await soundOf(frame, () =>
      links
        .and(workbench.page.locator(`a:not(${isOwn})`))
        .first()
        .click(),
    );

    const uri = await uriOf(workbench, path);
    await workbench.run('intona.results.show', 'Hits', [
      { uri, start: 1, end: 1.25, label: 'hit', detail: '' },
    ]);
    await workbench.page
      .locator('.monaco-list-row', { hasText: 'hit' })
      .click({ position: { x: 40, y: 10 } });
    assert.ok(Math.abs((await soundOf(frame, () => press('Space'))) - 0.25) < 0.002);
  });

  it('plays a flag with its context from the review queue, and the timeline goes along', async () => {
    await workbench.run('intona.review.start');
    const row = workbench.page.locator('.monaco-list-row', { hasText: /tone.*010/ });
    await row.click({ position: { x: 40, y: 10 } });
    const timeline = await timelineOf(workbench, 'speaker-b/010.TextGrid', TIER_COUNT);
    await timeline.frame.getByText('(suspect-tone)').waitFor();
    assert.ok((await soundOf(timeline.frame, () => press('Space'))) > 1);
    assert.equal(await workbench.evaluate(({ window }) => window.tabGroups.activeTabGroup.viewColumn), 1);
  });

  it("reviews a model's flag in the timeline", async () => {
    const path = `${first.stem}.TextGrid`;
    const timeline = await openTimeline(workbench, path, TIER_COUNT);
    await timeline.frame.locator('.flag-bar').waitFor();
    await timeline.click(0.05, 'waveform');
    await soundOf(timeline.frame, () => press('F8'));
    await timeline.frame.getByText('(suspect-break)').waitFor();
    await timeline.frame.locator('.fixes button').first().click();
    await timeline.textWhen((text) => text === writeGrid(first.trueGrid(), 'long'));
    await timeline.frame.locator('.flag-bar').waitFor({ state: 'hidden' });
  });
});
