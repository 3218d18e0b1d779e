import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { writeBinaryGrid } from '../../../server/src/textgrid/binary';
import { readGrid } from '../../../server/src/textgrid/read';
import { writeGrid } from '../../../server/src/textgrid/write';
import { gridText } from '../support/grid-text';
import { closeAll, diagnosticsOf, fileUri, rangeOf, show, until } from './support';

const run = vscode.commands.executeCommand;
const text = gridText(['one', 'two', 'six']);
const onDisk = (path: string) => readFileSync(fileUri(path).fsPath, 'utf8');
const shown = (scheme: string) =>
  vscode.window.visibleTextEditors.map(({ document }) => document).filter(({ uri }) => uri.scheme === scheme);

describe('forms and versions', () => {
  before(() => mkdirSync(fileUri('versions').fsPath));
  afterEach(closeAll);
  after(() =>
    ['.git', 'versions'].forEach((path) => rmSync(fileUri(path).fsPath, { recursive: true, force: true })),
  );

  it("Format Document gives Praat's layout, and a conversion is one step to undo", async () => {
    const { document } = await show('versions/untidy.TextGrid', text.replace(/^ +/gm, ''));
    await until('the layout', async () => {
      await run('editor.action.formatDocument');
      return document.getText() === text;
    });
    await run('intona.convert', undefined, { to: 'chronological' });
    assert.equal(document.getText(), writeGrid(readGrid(text), 'chronological'));
    await run('undo');
    await until('the long form', () => document.getText() === text);
  });

  it('a binary grid is checked and edited as text, saved as binary, and converts', async () => {
    const uri = fileUri('versions/binary.TextGrid');
    writeFileSync(uri.fsPath, writeBinaryGrid(readGrid(text)));
    await run('vscode.open', uri);
    await until('the long form', () => shown('intona-binary')[0]?.getText() === text);
    await until('one tab', () => vscode.window.tabGroups.activeTabGroup.tabs.length === 1);
    const [document] = shown('intona-binary');
    const type = async (old: string, typed: string) =>
      (await vscode.window.showTextDocument(document)).edit((edit) =>
        edit.replace(rangeOf(document, old), typed),
      );
    await type('two', 'two ');
    await until('a finding', () => diagnosticsOf(document.uri, 'stray-whitespace').length);
    assert.ok(await document.save());
    assert.deepEqual(readFileSync(uri.fsPath), writeBinaryGrid(readGrid(text.replace('two', 'two '))));

    writeFileSync(uri.fsPath, writeBinaryGrid(readGrid(text)));
    await until('the change on disk', () => document.getText() === text);
    await run('intona.convert', undefined, { to: 'long', target: uri });
    assert.equal(onDisk('versions/binary.TextGrid'), text);
    await until('the text file', () => shown('file')[0]?.getText() === text);
  });

  it("a grid is compared with git's last version, and git's drivers are set up", async () => {
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
        cwd: fileUri('').fsPath,
        encoding: 'utf8',
      });
    writeFileSync(fileUri('versions/tracked.TextGrid').fsPath, text);
    git('init');
    git('add', 'versions/tracked.TextGrid');
    git('commit', '-m', 'Add a grid');
    await show('versions/tracked.TextGrid', text.replace('two', 'ten'));
    await run('intona.compareWithGit');
    await until('both listings', () => shown('intona-comparison').length === 2);
    assert.deepEqual(
      shown('intona-comparison')
        .map((document) => /^1 +2 +(.*)/m.exec(document.getText())[1])
        .sort(),
      ['"ten"', '"two"'],
    );
    await run('intona.gitSetup');
    assert.match(git('diff'), /1 label changed/);
  });

  it('disagreements are settled in the review queue', async () => {
    const other = gridText(['ONE', 'two', 'SIX']);
    const [a, b] = ['versions/a.TextGrid', 'versions/b.TextGrid'];
    writeFileSync(fileUri(a).fsPath, text);
    writeFileSync(fileUri(b).fsPath, other);
    await run('intona.agree', fileUri(a), [fileUri(a), fileUri(b)], {});
    await run('intona.review.takeA');
    await run('intona.review.takeB');
    assert.deepEqual([onDisk(a), onDisk(b)], Array(2).fill(gridText(['one', 'two', 'SIX'])));
    await run('intona.review.undo');
    await run('intona.review.undo');
    assert.deepEqual([onDisk(a), onDisk(b)], [text, other]);
    await run('intona.review.start');
  });
});
