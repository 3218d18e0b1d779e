import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { encodeWav } from '../../../server/src/signal/wav';
import { writeBinaryGrid } from '../../../server/src/textgrid/binary';
import { readPitchFile } from '../../../server/src/textgrid/pitch-file';
import { readGrid } from '../../../server/src/textgrid/read';
import { encodePcm } from '../../signal/support';
import { grid } from '../../support/grids';
import { folderWith } from '../support/folders';
import {
  closeEditors,
  editableTimelineOf,
  listenTo,
  listenToNewPages,
  notePaints,
  openTimeline,
  timelineOf,
  uriOf,
} from '../support/timeline';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

const MARKUP = '<img src=x>![](http://localhost/x)';
// Odd spellings, CRLF and UTF-16: all must come through an edit.
const TEXT = grid({
  words: ['0 1.0 "妈"', '1.0 2.50 "mali"', `2.50 4 "${MARKUP}"`],
  phones: ['0 0.5 "m"', '0.5 1.0 "a"', '1.0 2.50 "i"', '2.50 4 ""'],
  marks: ['1.0 "x"'],
}).replaceAll('\n', '\r\n');
const LONG_TEXT = TEXT + `! ${'x'.repeat(1000)}\r\n`.repeat(6500);
const stored = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16();

/** A buzz that rises from 150 to 230 Hz in four seconds. */
const BUZZ = encodeWav(
  Float32Array.from({ length: 64000 }, (_, i) => 0.5 * (((150 + i / 1600) * (i / 16000)) % 1) - 0.25),
  16000,
);
/** Every moment of these sounds differs from every other. */
const sweep = (fromHz: number) => (sec: number) => 0.4 * Math.sin(2 * Math.PI * (fromHz + 10 * sec) * sec);
const [LEFT, RIGHT] = [sweep(110), sweep(220)];
const STEREO = encodePcm(
  [LEFT, RIGHT].map((wave) => Float32Array.from({ length: 64000 }, (_, i) => wave(i / 16000))),
  { container: 'RIFF', bytes: 2, rate: 16000 },
);
const SPARSE_PITCH = '"ooTextFile"\n"PitchTier"\n0 4 3\n0.50\t1.2e2\n1.20\t260\n1.60\t125.0\n';

/** Does what our script has Praat do when a person changes a label and clicks Save. */
const STAND_IN_PRAAT = `#!${process.execPath}
const fs = require('fs');
if (process.argv.includes('--version')) process.exit();
process.chdir(require('path').dirname(process.argv.at(-1)));
const text = fs.readFileSync('given.TextGrid', 'utf16le').replaceAll('2.50', '2.5');
fs.writeFileSync('opened.TextGrid', text, 'utf16le');
fs.writeFileSync('saved.TextGrid', text.replace('mali', '马'), 'utf16le');
fs.writeFileSync('offer.txt', 'saved');
`;

describe('the timeline', () => {
  let workbench: Workbench;
  const press = (key: string) => workbench.page.keyboard.press(key);
  const onDisk = (name: string) => readFileSync(join(workbench.folder, name));
  const labelsIn = (text: string, tier: number) => readGrid(text).tiers[tier].labels;
  const open = (name = 'a') => openTimeline(workbench, `${name}.TextGrid`, 3);
  const requests: string[] = [];

  before(async () => {
    const files = {
      'a.wav': BUZZ,
      'sparse.PitchTier': SPARSE_PITCH,
      'gap.TextGrid': TEXT.replace('xmin = 0.5', 'xmin = 0.6'),
      'gap.wav': BUZZ,
      'stereo.wav': STEREO,
      'long.TextGrid': LONG_TEXT,
      'long.wav': BUZZ,
      'long-too.TextGrid': LONG_TEXT,
      'new/bare.wav': BUZZ,
      'new/empty.wav': BUZZ,
      'new/empty.TextGrid': '',
      'binary.TextGrid': writeBinaryGrid(readGrid(TEXT)),
      'old/gbk.TextGrid': iconv.encode(TEXT, 'gbk'),
      'old/intona.json': '{ "encoding": "gbk" }',
    };
    const grids = Object.fromEntries(
      ['a', 'saved', 'sparse', 'stereo'].map((name) => [`${name}.TextGrid`, stored(TEXT)]),
    );
    // A model's flags would come at any time, and their bar would move the rows between aiming and clicking.
    const settings = { 'intona.analyseAudio': false };
    workbench = await openWorkbench(folderWith({ ...files, ...grids }), { settings });
    workbench.page.on('request', (request) => requests.push(request.url()));
  });
  after(() => workbench.close());

  it('plays from the text with no view open, and leaves the focus there', async () => {
    await workbench.open('a.TextGrid', '"mali"');
    await workbench.page.locator('.tab.active').click();
    await workbench.focusIn('.monaco-editor');
    await listenToNewPages(workbench);
    await press('Alt+P');
    const player = await workbench.webview('[data-page=player] button');
    await player.getByText('1.00 to 2.50 s').waitFor();
    const piece = await until('sound', () => player.evaluate(() => window.heard[0]));
    assert.ok(Math.abs(piece.durationSec - 1.5) < 0.001 && piece.peak > 0.2 && piece.state === 'running');
    assert.ok(await workbench.page.evaluate(() => document.activeElement.closest('.monaco-editor') !== null));
  });

  it('drags a boundary with those aligned to it, as one undo step, and saves no other change', async () => {
    const timeline = await open('saved');
    await timeline.drag(1, 1.5, 0);
    const moved = await timeline.textWhen((text) => text !== TEXT);
    const time = readGrid(moved).tiers[0].ends[0];
    assert.ok(Math.abs(time - 1.5) < 0.01);
    const expected = TEXT.replaceAll('= 1.0 ', `= ${time} `).replaceAll('= 1.0\r', `= ${time}\r`);
    assert.equal(moved, expected);

    await press('Control+S');
    await until('the save', () => onDisk('saved.TextGrid').equals(stored(expected)));
    await press('Control+Z');
    await timeline.textWhen((text) => text === TEXT);
    await press('Control+S');
    await until('the second save', () => onDisk('saved.TextGrid').equals(stored(TEXT)));
  });

  it('shows a long grid before its text is loaded, and goes on there as its editor', async () => {
    await closeEditors(workbench);
    const takePaints = await notePaints(workbench);
    const uri = await uriOf(workbench, 'long.TextGrid');
    await workbench.run('intona.openTimeline', { uri, start: 1, end: 2.5, tier: 0 });
    const timeline = await editableTimelineOf(workbench, 'long.TextGrid', 3);
    const paints = (await takePaints()).filter(({ name }) => name === 'first paint');
    assert.deepEqual(
      paints.map(({ banner }) => banner.slice(0, 24)),
      new Array(2).fill('The text is being loaded'),
    );
    await timeline.hasKeys();
    await until('the selection', async () => (await timeline.status()).includes('mali'));

    for (const key of ['x', 'Enter']) await press(key);
    await workbench.page.locator('.tab.dirty', { hasText: 'long.TextGrid' }).waitFor();
    assert.equal(await workbench.page.locator('.tab').count(), 1);
    await press('Control+S');
    await until('the save', () => onDisk('long.TextGrid').toString() === LONG_TEXT.replace('mali', 'malix'));
    await press('Control+Z');
    await press('Control+S');
    await until('the undone save', () => onDisk('long.TextGrid').toString() === LONG_TEXT);
  });

  it('does not cover another editor that was opened while a long grid loaded', async () => {
    await closeEditors(workbench);
    const uri = await uriOf(workbench, 'long-too.TextGrid');
    const activeTab = () => workbench.page.locator('.tab.active').textContent();
    await workbench.evaluate(({ commands, window, workspace, Uri }, uri) => {
      const listener = workspace.onDidOpenTextDocument(async (document) => {
        if (document.uri.toString() !== uri) return;
        listener.dispose();
        await window.showTextDocument(Uri.parse(uri.replace('long-too', 'a')));
        globalThis.hasTurnedAway = true;
      });
      return commands.executeCommand('intona.openTimeline', { uri, start: 0, end: 0 });
    }, uri);
    await until('the other editor', () => workbench.evaluate(() => globalThis.hasTurnedAway));
    await workbench.page.waitForTimeout(1000);
    assert.match(await activeTab(), /^a\.TextGrid/);
    await workbench.run('workbench.action.closeActiveEditor');
    await editableTimelineOf(workbench, 'long-too.TextGrid', 3);
  });

  it('adds boundaries, labels and points, and removes them, as fast as the keys come', async () => {
    const timeline = await open();
    await timeline.click(1.7, 1);
    await timeline.click(1.7, 'waveform');
    for (const key of ['Enter', 'o', 'k', 'Enter', 'Control+3', 'H', 'Enter']) await press(key);
    const text = await timeline.textWhen((text) => text.includes('"H"'));
    assert.deepEqual(
      [labelsIn(text, 1), labelsIn(text, 2)],
      [
        ['m', 'a', 'i', 'ok', ''],
        ['x', 'H'],
      ],
    );
    for (const key of ['Alt+Backspace', 'ArrowUp', 'F2', 'Delete', 'Enter', 'Alt+Backspace'])
      await press(key);
    await timeline.textWhen((text) => text === TEXT);
  });

  it('completes labels, and takes them from an input method', async () => {
    const timeline = await open();
    await timeline.click(0.3, 0);
    for (const key of ['F2', 'm', 'ArrowDown', 'Enter']) await press(key);
    await timeline.textWhen((text) => labelsIn(text, 0)[0] === 'mali');

    await timeline.click(3, 1);
    const session = await workbench.page.context().newCDPSession(workbench.page);
    await session.send('Input.imeSetComposition', { text: 'ni hao', selectionStart: 6, selectionEnd: 6 });
    await session.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      windowsVirtualKeyCode: 229,
    });
    await session.send('Input.insertText', { text: '你好' });
    await press('Enter');
    const text = await timeline.textWhen((text) => labelsIn(text, 1)[3] !== '');
    assert.deepEqual(labelsIn(text, 1), ['m', 'a', 'i', '你好']);
    await press('Control+Z');
    await timeline.textWhen((text) => labelsIn(text, 1)[3] === '' && labelsIn(text, 0)[0] === 'mali');
  });

  it('keeps a label on its interval through other edits and chords, and asks about it on closing', async () => {
    const timeline = await open();
    const { page } = workbench;
    await timeline.click(1.7, 0);
    await page.keyboard.type(' aç');
    await timeline.textWhen((text) => text === TEXT.replace('mali', 'mali aç'));
    await workbench.evaluate(
      async (vscode, path) => {
        const document = await vscode.workspace.openTextDocument(path);
        const edit = new vscode.WorkspaceEdit();
        const text = document.getText().replaceAll('= 1.0 ', '= 1.2 ');
        edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
        await vscode.workspace.applyEdit(edit);
      },
      join(workbench.folder, 'a.TextGrid'),
    );
    // This chord only pins the tab.
    for (const key of ['Control+K', 'Enter', 'o', 'Control+A', 'x', 'Control+Z', 'End', '!', 'Control+W'])
      await press(key);
    await page.getByRole('button', { name: 'Cancel' }).click();
    const moved = TEXT.replaceAll('= 1.0 ', '= 1.2 ');
    await timeline.textWhen((text) => text === moved.replace('mali', 'mali aço!'));
  });

  it('leaves no trace of a label that is dropped, of a Space that only plays, or of a chord', async () => {
    const timeline = await open();
    await timeline.click(1.7, 0);
    await press('x');
    await timeline.textWhen((text) => text.includes('malix'));
    for (const key of ['y', 'Escape', 'Space', 'Home', 'Control+K', 'Control+ArrowLeft', 'Control+K', 'j'])
      await press(key);
    await press('Alt+PageUp');
    await until('the last key', async () => (await timeline.status()).includes('first grid'));
    assert.equal(await timeline.textWhen(() => true), TEXT);
    assert.equal(
      await workbench.evaluate(({ window }) => window.tabGroups.activeTabGroup.activeTab.isDirty),
      false,
    );
  });

  it("plays the selection's own samples, of the mix or of a channel, in pieces without a gap", async () => {
    const timeline = await open('stereo');
    await timeline.click(1.7, 0);
    await press('Alt+Shift+ArrowRight');
    for (const [channel, wave] of [
      ['all channels', (sec) => (LEFT(sec) + RIGHT(sec)) / 2],
      ['channel 2', RIGHT],
    ] as const) {
      await timeline.frame.getByLabel('Channel').selectOption(channel);
      const heard = await listenTo(timeline.frame);
      await press('Tab');
      const pieces = await until('two pieces', async () => (await heard()).length === 2 && heard());
      await press('Escape');
      let startSec = 1;
      for (const { samples, stepSec, durationSec, state } of pieces) {
        // Resampling rings at the two ends of the selection.
        const errors = samples
          .map((sample, at) => Math.abs(sample - wave(startSec + at * stepSec)))
          .slice(1, -1);
        assert.ok(Math.max(...errors) < 0.02 && state === 'running', `${channel}: ${Math.max(...errors)}`);
        startSec += durationSec;
      }
      assert.ok(Math.abs(startSec - 4) < 0.001);
      // A piece that a busy computer brings late is delayed, but never overlaps.
      assert.ok(pieces[1].when > pieces[0].when + pieces[0].durationSec - 1e-6);
    }
  });

  it('shows F0 beside the text, in step with the cursor both ways, and labels as text', async () => {
    await closeEditors(workbench);
    await workbench.open('a.TextGrid', '"mali"');
    await workbench.run('intona.showF0');
    const timeline = await timelineOf(workbench, 'a.TextGrid', 3);
    await timeline.frame.locator('.pitch .letters_marks text').first().waitFor();
    assert.match(await timeline.status(), /^1.000 to 2.500 s.*mali$/);

    await workbench.open('a.TextGrid', `"${MARKUP}`);
    await until('the timeline to follow', async () => (await timeline.status()).endsWith(MARKUP));
    await timeline.click(0.7, 1);
    const selected = () =>
      workbench.evaluate(({ window }) =>
        window.visibleTextEditors.map(({ document, selection }) => document.getText(selection)).join(),
      );
    await until('the text to follow', async () => (await selected()) === 'a');
    assert.equal(await timeline.frame.locator('img').count(), 0);
    assert.deepEqual(
      requests.filter((url) => url.endsWith('/x')),
      [],
    );

    await workbench.open('sparse.TextGrid');
    await timelineOf(workbench, 'sparse.TextGrid', 3);
  });

  it('says why a grid has turned invalid, edits nothing meanwhile, and recovers', async () => {
    await closeEditors(workbench);
    await workbench.open('a.TextGrid');
    await workbench.run('intona.showF0');
    const timeline = await timelineOf(workbench, 'a.TextGrid', 3);
    await workbench.evaluate(
      async (vscode, offset) => {
        const [editor] = vscode.window.visibleTextEditors;
        const at = editor.document.positionAt(offset);
        await editor.edit((edit) => edit.delete(new vscode.Range(at, at.translate(0, 1))));
      },
      TEXT.indexOf('mali"') + 4,
    );
    const broken = TEXT.replace('mali"', 'mali');
    assert.match(await timeline.frame.getByRole('alert').textContent(), /^Line \d+: .*quote/i);

    await timeline.drag(0.5, 0.8, 1);
    await timeline.click(0.2, 'waveform');
    await press('Control+1');
    await until('the refusal', async () => (await timeline.status()).startsWith('Nothing can be edited'));
    assert.equal(await timeline.textWhen(() => true), broken);
    await press('Control+Z');
    await timeline.frame.getByRole('alert').waitFor({ state: 'hidden' });
    assert.equal(await timeline.textWhen(() => true), TEXT);
  });

  it('goes to a flag, plays it and applies its fix, by keyboard', async () => {
    const timeline = await open('gap');
    const heard = await listenTo(timeline.frame);
    await timeline.frame.locator('.flag-bar').waitFor();
    await timeline.click(0.1, 'waveform');
    await press('F8');
    await timeline.frame.getByText('(interval-gap)').waitFor();
    await until('sound', async () => (await heard()).length);
    await timeline.frame.locator('.fixes button').first().waitFor();
    await press('Control+.');
    await press('Enter');
    await timeline.textWhen((text) => readGrid(text).tiers[1].ends[0] === readGrid(text).tiers[1].starts[1]);
  });

  it("corrects the chosen channel's F0, in one undo order with the labels", async () => {
    const timeline = await open('stereo');
    const isCorrected = () => existsSync(join(workbench.folder, 'stereo_ch2.PitchTier'));
    const hzAtTwo = async () =>
      Number(/([\d.]+) Hz/.exec(await timeline.frame.locator('.status').textContent())?.[1]);
    await timeline.frame.getByLabel('Channel').selectOption('channel 2');
    await timeline.click(1.5, 0);
    for (const key of ['1', '2', 'Enter', 'Control+ArrowDown']) await press(key);
    await timeline.frame.getByText('Halved 150 points').waitFor();
    const { times, hz } = readPitchFile(onDisk('stereo_ch2.PitchTier'));
    const errorAt = (point: number) =>
      hz[point] / (220 + 20 * times[point]) - (times[point] > 1 && times[point] < 2.5 ? 0.5 : 1);
    assert.ok(times.length > 380 && times.every((_, point) => Math.abs(errorAt(point)) < 0.02));
    await workbench.page.mouse.move(...(await timeline.pointAt(2, 'pitch')));
    await until('the new F0', async () => Math.abs((await hzAtTwo()) - 130) < 3);

    await press('Control+Z');
    await until('the old F0', async () => Math.abs((await hzAtTwo()) - 260) < 3);
    assert.ok(!isCorrected() && (await timeline.textWhen(() => true)).includes('mali12'));
    await press('Control+Z');
    await timeline.textWhen((text) => text === TEXT);
    for (const key of ['Control+Shift+Z', 'Control+Shift+Z']) await press(key);
    await until('the correction again', isCorrected);
    assert.equal(await timeline.textWhen(() => true), TEXT.replace('mali', 'mali12'));
  });

  it('redraws the figure after a correction, leads from a dot to its interval, and undoes in the text', async () => {
    const timeline = await open();
    await workbench.run('intona.showChart', 'f0', {
      uri: await uriOf(workbench, 'a.TextGrid'),
      start: 0,
      end: 4,
    });
    const chart = await workbench.webview('.stage[data-chart=f0][aria-busy=false]');
    const dots = chart.locator('.measured_marks path');
    const count = await dots.count();
    await timeline.click(0.5, 0);
    await press('Control+U');
    await until('fewer dots', async () => (await dots.count()) > 0 && (await dots.count()) < 0.8 * count);

    await chart.locator('.stage[aria-busy=false]').waitFor();
    await dots.last().click({ force: true });
    await until('the text of the last word', () =>
      workbench.evaluate(({ window: { activeTextEditor: editor } }) =>
        editor.document.lineAt(editor.selection.active.line).text.includes('<img'),
      ),
    );
    await workbench.focusIn('.monaco-editor');
    await press('Control+Z');
    await until('the PitchTier to go', () => !existsSync(join(workbench.folder, 'a.PitchTier')));
  });

  it("shows a person's PitchTier without audio, and corrects only the selected points of it", async () => {
    const timeline = await open('sparse');
    await timeline.frame.locator('.pitch .measured_marks path').first().waitFor({ state: 'attached' });
    await timeline.drag(1.1, 1.3, 'pitch');
    await timeline.frame.getByRole('button', { name: '÷2' }).click();
    await until(
      'the correction',
      () => onDisk('sparse.PitchTier').toString() === SPARSE_PITCH.replace('260', '130'),
    );
  });

  it('keeps a legacy encoding through an edit, and through more undos than edits', async () => {
    const timeline = await open('old/gbk');
    await timeline.click(0.3, 0);
    await until('the true label', async () => (await timeline.status()).endsWith('妈'));
    for (const key of ['2', 'Control+S']) await press(key);
    const edited = iconv.encode(TEXT.replace('妈', '妈2'), 'gbk');
    await until('the save', () => onDisk('old/gbk.TextGrid').equals(edited));
    await press('Control+Z');
    await timeline.textWhen((text) => text === TEXT);
    const version = () =>
      workbench.evaluate(
        ({ workspace }) =>
          workspace.textDocuments.find(({ fileName }) => fileName.endsWith('gbk.TextGrid')).version,
      );
    const undone = await version();
    await press('Control+Z');
    await until('the surplus undo to be taken back', async () => (await version()) >= undone + 2);
    await press('Control+S');
    await until('the second save', () => onDisk('old/gbk.TextGrid').equals(iconv.encode(TEXT, 'gbk')));
  });

  it('adds a tier, finds a label and goes on to a binary grid, by keyboard', async () => {
    const timeline = await open();
    const { keyboard } = workbench.page;
    await press('Control+F');
    await keyboard.type('mal\n');
    await press('Escape');
    await until('the match', async () => (await timeline.status()) === 'Match 1 of 1 on words.');
    await press('Shift+F10');
    await workbench.page.getByText('Add a Point Tier').waitFor();
    await workbench.focusIn('.quick-input-box');
    for (const key of ['ArrowDown', 'Enter']) await press(key);
    await workbench.page.getByText("The new tier's name").waitFor();
    await keyboard.type('tones\n');
    await timeline.textWhen((text) => readGrid(text).tiers[1].name === 'tones');
    await timeline.hasKeys();
    await press('Control+Z');
    await timeline.textWhen((text) => text === TEXT);

    await press('Alt+PageDown');
    const binary = await timelineOf(workbench, 'binary.TextGrid', 3);
    await binary.click(1.5, 0);
    for (const key of ['2', 'Control+S']) await press(key);
    const edited = writeBinaryGrid(readGrid(TEXT.replace('mali', 'mali2')));
    await until('the binary save', () => onDisk('binary.TextGrid').equals(edited));
  });

  it('makes a grid for a bare recording, and offers that in an empty one', async () => {
    const { page } = workbench;
    const answer = async (prompt: string, text: string) => {
      await page.locator('.quick-input-widget').getByText(prompt).waitFor();
      await workbench.focusIn('.quick-input-box');
      await page.keyboard.type(`${text}\n`);
    };
    await closeEditors(workbench);
    await workbench.evaluate(
      ({ commands, Uri }, path) => void commands.executeCommand('intona.newTextGrid', Uri.file(path)),
      join(workbench.folder, 'new/bare.wav'),
    );
    await answer('The tiers', 'text, tones:point');
    await answer('Cut at silences', '');
    const made = await timelineOf(workbench, 'new/bare.TextGrid', 2);
    await made.textWhen((text) => readGrid(text).end === 4 && readGrid(text).tiers[1].kind === 'point');

    await closeEditors(workbench);
    await workbench.run('intona.openTimeline', {
      uri: await uriOf(workbench, 'new/empty.TextGrid'),
      start: 0,
      end: 0,
    });
    const empty = await timelineOf(workbench, 'new/empty.TextGrid', 0);
    await empty.frame.getByRole('button', { name: 'New TextGrid' }).click();
    await answer('The tiers', '');
    await answer('Cut at silences', '');
    await empty.textWhen((text) => readGrid(text).tiers[0].name === 'text');
  });

  it('takes what Praat saves as an edit, and keeps every other byte', async function () {
    if (process.platform === 'win32') this.skip();
    const program = join(folderWith(), 'praat.cjs');
    writeFileSync(program, STAND_IN_PRAAT, { mode: 0o755 });
    await workbench.evaluate(
      ({ workspace }, path) => workspace.getConfiguration('intona').update('praatPath', path, true),
      program,
    );
    const timeline = await open('saved');
    await timeline.frame.getByRole('button', { name: 'Praat' }).click();
    await until('the change', () => onDisk('saved.TextGrid').equals(stored(TEXT.replace('mali', '马'))));
  });

  it('names the setting when Praat cannot be started', async () => {
    await workbench.evaluate(({ workspace }) =>
      workspace.getConfiguration('intona').update('praatPath', '/nowhere/praat', true),
    );
    await workbench.run('intona.openInPraat', {
      uri: await uriOf(workbench, 'saved.TextGrid'),
      start: 1,
      end: 2,
    });
    await workbench.page.getByText('intona.praatPath').first().waitFor();
  });
});

describe('the timeline in Restricted Mode', () => {
  let workbench: Workbench;
  before(async () => {
    workbench = await openWorkbench(folderWith({ 'a.TextGrid': TEXT, 'a.wav': BUZZ }), { isTrusted: false });
  });
  after(() => workbench.close());

  it('edits tiers, and has sound as soon as the folder is trusted', async () => {
    const timeline = await openTimeline(workbench, 'a.TextGrid', 3);
    await timeline.frame.getByText('Restricted Mode').waitFor();
    await timeline.drag(0.5, 0.7, 1);
    await timeline.textWhen((text) => readGrid(text).tiers[1].ends[0] > 0.6);

    await workbench.run('workbench.action.newGroupRight');
    await workbench.run('workbench.trust.manage');
    await workbench.page
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await timeline.frame.locator('button.play:enabled').waitFor({ state: 'attached' });
  });
});
