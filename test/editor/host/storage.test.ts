import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import * as vscode from 'vscode';
import { gridText } from '../support/grid-text';
import { closeAll, fileUri, rangeOf, show, until } from './support';

const mixedEnds = (text: string) => text.replace(/\n/g, (_, at) => ['\n', '\r\n', '\r\n', '\r'][at % 4]);
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const onDisk = (document: vscode.TextDocument) => readFileSync(document.fileName);

async function replace(document: vscode.TextDocument, old: string, typed: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, old), typed);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

async function showDecoded(path: string, bytes: Buffer, label: string) {
  const { document } = await show(path, bytes);
  await until(`${label} to be readable`, () => document.getText().includes(label));
  return document;
}

describe('saving changes only what was typed', () => {
  before(async () => {
    mkdirSync(fileUri('storage/gbk').fsPath, { recursive: true });
    writeFileSync(fileUri('storage/gbk/intona.json').fsPath, '{ "encoding": "gbk" }');
    const files = vscode.workspace.getConfiguration('files');
    await files.update('trimTrailingWhitespace', true, vscode.ConfigurationTarget.Global);
  });
  afterEach(closeAll);

  const STORAGES: [string, string, (text: string) => Buffer][] = [
    ['latin1', 'café', latin1],
    ['latin1-cr', 'café', (text) => latin1(text.replaceAll('\n', '\r'))],
    ['gbk/named', '你好', (text) => iconv.encode(text, 'gbk')],
    ['utf16be-no-bom', 'café', (text) => iconv.encode(text, 'utf16be')],
    ['utf16le-no-bom', '你好', (text) => iconv.encode(text, 'utf16le')],
    ['utf16be-cr', '你好', (text) => iconv.encode(`\uFEFF${text.replaceAll('\n', '\r')}`, 'utf16be')],
    ['utf8-mixed-ends', '你好', (text) => Buffer.from(mixedEnds(text))],
    ['utf8-bom', '你好', (text) => Buffer.from(`\uFEFF${text}`)],
  ];
  for (const [name, label, store] of STORAGES) {
    it(`${name}, twice in a row`, async () => {
      const document = await showDecoded(`storage/${name}.TextGrid`, store(gridText([label, 'one'])), label);
      for (const [old, typed] of [
        ['one', 'two'],
        ['two', 'six'],
      ]) {
        await replace(document, old, typed);
        assert.ok(await document.save());
        assert.deepEqual(onDisk(document), store(gridText([label, typed])));
      }
      assert.equal(document.isDirty, false);
      assert.ok(document.getText().includes(label));
    });
  }

  it('a Latin-1 file that is edited and saved without ever being shown', async () => {
    writeFileSync(fileUri('storage/hidden.TextGrid').fsPath, latin1(gridText(['été one', 'à'])));
    const document = await vscode.workspace.openTextDocument(fileUri('storage/hidden.TextGrid'));
    await replace(document, 'one', 'ça');
    await document.save();
    assert.deepEqual(onDisk(document), latin1(gridText(['été ça', 'à'])));
  });

  it('undo does not bring back the garbled first reading', async () => {
    const document = await showDecoded('storage/undo.TextGrid', latin1(gridText(['café'])), 'café');
    await vscode.commands.executeCommand('undo');
    await until('the text to be readable again', () => document.getText().includes('café'), 5000);
    await document.save();
    assert.deepEqual(onDisk(document), latin1(gridText(['café'])));
  });

  it('a character that only Windows-1252 has is kept, in UTF-8', async () => {
    const document = await showDecoded('storage/schwa.TextGrid', latin1(gridText(['café', 'one'])), 'café');
    await replace(document, 'one', 'œ’');
    await document.save();
    assert.equal(onDisk(document).toString(), gridText(['café', 'œ’']));
    await until(
      'UTF-8',
      () => document.encoding === 'utf8' && document.getText() === gridText(['café', 'œ’']),
    );
  });

  it('a UTF-8 file in a background tab that is reread as Latin-1 keeps its labels', async () => {
    const document = await showDecoded('storage/reread.TextGrid', Buffer.from(gridText(['ça', 'one'])), 'ça');
    await vscode.window.showTextDocument(document, { preview: false });
    await show('storage/other.TextGrid', gridText(['a']));
    await vscode.workspace.openTextDocument(document.uri, { encoding: 'iso88591' });
    await until('UTF-8 again', () => document.encoding === 'utf8' && document.getText().includes('"ça"'));
    await replace(document, 'one', 'cœur');
    await document.save();
    assert.equal(onDisk(document).toString(), gridText(['ça', 'cœur']));
  });

  it('a prosody text in GBK, with mixed line ends, under any name', async () => {
    const store = (pinyin: string) =>
      iconv.encode(`000001\t你好#4\r\n\t${pinyin} hao3\n000002\t们#4\r\n\tmen5\r\n`, 'gbk');
    const { document } = await show('storage/gbk/sentences.txt', store('ni3'));
    await until('the characters', () => document.getText().includes('你好'));
    await replace(document, 'ni3', 'ni2');
    await document.save();
    assert.deepEqual(onDisk(document), store('ni2'));
  });

  it('a Latin-1 file that Praat saves again, as UTF-16, is followed', async () => {
    const document = await showDecoded('storage/resaved.TextGrid', latin1(gridText(['café'])), 'café');
    const utf16 = (labels: string[]) => iconv.encode(`\uFEFF${gridText(labels)}`, 'utf16be');
    writeFileSync(document.fileName, utf16(['thé', 'one']));
    await until('the new text', () => document.getText().includes('"thé"'));
    await replace(document, 'one', 'two');
    await document.save();
    assert.deepEqual(onDisk(document), utf16(['thé', 'two']));
  });

  it('"Save as UTF-8" converts the characters and keeps the line ends', async () => {
    const text = mixedEnds(gridText(['café']));
    const document = await showDecoded('storage/convert.TextGrid', latin1(text), 'café');
    await vscode.commands.executeCommand('intona.saveAsUtf8');
    await until('UTF-8', () => document.encoding === 'utf8' && document.getText().includes('café'));
    assert.equal(onDisk(document).toString(), text);
  });

  it('a chosen kind of line end is obeyed', async () => {
    const editor = await show('storage/to-lf.TextGrid', gridText(['a']).replaceAll('\n', '\r'));
    await editor.edit((edit) => edit.setEndOfLine(vscode.EndOfLine.LF));
    await editor.document.save();
    assert.equal(onDisk(editor.document).toString(), gridText(['a']));
  });
});
