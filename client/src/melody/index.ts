import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import {
  type MelodyRequests,
  type Unit,
  UNITS,
  type FindPatternParams,
  type SimilarParams,
} from '../../../server/src/protocol/melody';
import type { Place } from '../../../server/src/protocol/place';
import { registerCommands } from '../commands';
import { request } from '../requests';
import { showResults } from '../results';

type Example = SimilarParams['example'];

const MEASURES = [
  { measure: 'combined', label: 'Combined', description: 'contour distance with the learned embedding' },
  { measure: 'contour', label: 'Contour', description: 'distance between the F0 curves' },
  {
    measure: 'learned',
    label: 'Learned',
    description: 'cosine of the embedding of height, timing and loudness',
  },
  { measure: 'embedding', label: 'Letters', description: "cosine of the codes' embeddings, as in the paper" },
] as const;

export function registerMelody(context: vscode.ExtensionContext, client: LanguageClient): void {
  async function search(
    method: keyof MelodyRequests,
    params: SimilarParams | FindPatternParams,
  ): Promise<void> {
    const { title, hits } = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Searching melodies' },
      () => request(client, method, params),
    );
    await showResults(title, hits);
  }

  async function findSimilar(argument?: unknown): Promise<void> {
    const example = exampleIn(argument) ?? exampleAtCursor() ?? (await askForCode());
    if (example) await search('intona/similar', { example });
  }

  async function findSimilarWithOptions(): Promise<void> {
    const example = await askForExample();
    const unit = example && (await askForUnit());
    const choice = unit && (await vscode.window.showQuickPick(MEASURES, { title: 'Measure' }));
    if (example && unit && choice) await search('intona/similar', { example, unit, measure: choice.measure });
  }

  async function findPattern(given?: Partial<FindPatternParams>): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    const uri = given?.uri ?? (document?.languageId === 'melody' ? document.uri.toString() : undefined);
    const expression =
      given?.expression ??
      (await vscode.window.showInputBox({
        title: 'Find a melody pattern',
        prompt: 'For a rise of 2 to 6 semitones, an optional level, and a fall of 3 or more: [b-f] =? [C-Z]',
      }));
    if (expression) await search('intona/findPattern', { expression, uri });
  }

  registerCommands(context, { findSimilar, findSimilarWithOptions, findPattern });
}

/** Links pass a place or a code. Menus pass the document's URI, which says nothing that the cursor does not. */
function exampleIn(argument: unknown): Example | undefined {
  const { code, uri, start, end, tier } = (argument ?? {}) as Partial<Place & { code: string }>;
  if (code !== undefined) return { code };
  return uri !== undefined && start !== undefined && end !== undefined
    ? { place: { uri, start, end, tier } }
    : undefined;
}

function exampleAtCursor(): Example | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !['textgrid', 'elan', 'melody'].includes(editor.document.languageId)) return undefined;
  const [start, end] = [editor.selection.start, editor.selection.end].map(({ line, character }) => ({
    line,
    character,
  }));
  return { uri: editor.document.uri.toString(), selection: { start, end } };
}

async function askForExample(): Promise<Example | undefined> {
  const atCursor = exampleAtCursor();
  if (!atCursor) return askForCode();
  const choices = [
    { label: 'The interval or selection at the cursor', isTyped: false },
    { label: 'A typed code…', isTyped: true },
  ];
  const choice = await vscode.window.showQuickPick(choices, { title: 'Find contours like' });
  return choice && (choice.isTyped ? askForCode() : atCursor);
}

async function askForCode(): Promise<Example | undefined> {
  const code = await vscode.window.showInputBox({
    title: 'Find contours like a code',
    prompt: 'a to z rise by 1 to 26 semitones, A to Z fall, = is level. For example: b=C',
  });
  return code ? { code } : undefined;
}

async function askForUnit(): Promise<Unit | undefined> {
  const title = 'Compare it with';
  const choice = await vscode.window.showQuickPick(
    [
      ...UNITS.map((unit) => ({ unit, label: `${unit}s` })),
      { unit: undefined, label: "a tier's items, a span or a query's results…" },
    ],
    { title },
  );
  if (!choice || choice.unit) return choice?.unit;
  const prompt = 'tier:accents, last:accents..phrase, or find:tier:words dur>200ms';
  return (await vscode.window.showInputBox({ title, prompt, value: 'tier:' })) as Unit | undefined;
}
