import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { gridText } from '../support/grid-text';
import { closeAll, diagnosticsOf, fileUri, rangeOf, show, until } from './support';

const { executeCommand } = vscode.commands;

async function applyQuickFix(document: vscode.TextDocument, range: vscode.Range) {
  const fix = await until('a quick fix', async () => {
    const actions = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      range,
      'quickfix',
    );
    return actions.find((action) => action.edit);
  });
  assert.ok(await vscode.workspace.applyEdit(fix.edit));
}

describe('the installed extension, on the example corpus', () => {
  afterEach(closeAll);

  it('starts by itself, and reports faults in files that are closed', async () => {
    await until(
      'the overlap',
      () => diagnosticsOf(fileUri('speaker-a/055.TextGrid'), 'interval-overlap').length,
    );
    assert.match(vscode.extensions.getExtension('intona.intona').extensionPath, /extensions.intona\.intona-/);
  });

  it('has a handler for every command that it contributes', async () => {
    const extension = vscode.extensions.getExtension('intona.intona');
    await extension.activate();
    const registered = new Set(await vscode.commands.getCommands());
    const { commands, keybindings } = extension.packageJSON.contributes;
    const named = [...commands, ...keybindings].map(({ command }) => command);
    assert.deepEqual(
      named.filter((name) => name.startsWith('intona.') && !registered.has(name)),
      [],
    );
  });

  const FAULTS = [
    ['a gap', 'xmin = 1 ', 'xmin = 1.5 '],
    ['an overlap', 'xmin = 1 ', 'xmin = 0.5 '],
    ['a wrong count', 'intervals: size = 3', 'intervals: size = 2'],
    ['a missing quote', '"two"', '"two'],
  ];
  FAULTS.forEach(([fault, sound, faulty], index) => {
    it(`flags ${fault} as it is typed, and fixes it`, async () => {
      const editor = await show(`fault-${index}.TextGrid`, gridText(['one', 'two', 'three']));
      const { document } = editor;
      const serious = () =>
        vscode.languages
          .getDiagnostics(document.uri)
          .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
          .filter(({ code }) => !/audio|tier-name/.test(code.value));
      await editor.edit((edit) => edit.replace(rangeOf(document, sound), faulty));
      const { range } = await until(fault, () => serious()[0]);
      await applyQuickFix(document, range);
      await until('the fault to go', () => serious().length === 0);
      assert.match(document.getText(), /"one"[^]*"two *"[^]*"three"/);
    });
  });

  it('outlines a grid by tier', async () => {
    const { document } = await show('speaker-b/002.TextGrid');
    const symbols = await until('the outline', () =>
      executeCommand<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri),
    );
    assert.deepEqual(
      symbols.map(({ name }) => name),
      ['words', 'syllables', 'phones', 'breaks', 'prominence'],
    );
  });

  it('reveals a place at its label', async () => {
    await show('place.TextGrid', gridText(['one', 'two', 'three']));
    await closeAll();
    await executeCommand('intona.reveal', { uri: fileUri('place.TextGrid').toString(), start: 1, end: 2 });
    const { document, selection } = await until('an editor', () => vscode.window.activeTextEditor);
    assert.ok(selection.active.isEqual(rangeOf(document, 'two').start));
  });

  it('trusts only listed commands in a hover', async () => {
    const { document } = await show('speaker-b/002.TextGrid');
    const position = rangeOf(document, 'intervals [2]').start;
    const [hover] = await executeCommand<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      document.uri,
      position,
    );
    const { value, isTrusted } = hover.contents[0] as vscode.MarkdownString;
    const linked = Array.from(value.matchAll(/\]\(command:([\w.]+)/g), (match) => match[1]);
    assert.ok(linked.includes('intona.play'));
    assert.deepEqual(
      linked.filter((name) => !isTrusted.enabledCommands.includes(name)),
      [],
    );
  });

  it('checks a melody file', async () => {
    const { document } = await show('wrong.melody', 'b=C\nb#C\n');
    const [{ range }] = await until('a diagnostic', () => {
      const diagnostics = vscode.languages.getDiagnostics(document.uri);
      return diagnostics.length > 0 && diagnostics;
    });
    assert.equal(document.getText(range), '#');
  });

  it('shows predictions as inlay hints when asked to', async () => {
    const { document } = await show('speaker-b/002.TextGrid');
    const whole = new vscode.Range(0, 0, document.lineCount, 0);
    const predictions = async () =>
      (
        await executeCommand<vscode.InlayHint[]>('vscode.executeInlayHintProvider', document.uri, whole)
      ).filter(({ label }) => /%/.test(JSON.stringify(label)));
    await executeCommand('intona.togglePredictions');
    await until('predictions', async () => (await predictions()).length > 0);
    await executeCommand('intona.togglePredictions');
    await until('no predictions', async () => (await predictions()).length === 0);
  });
});
