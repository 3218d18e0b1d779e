import { element } from '../shared/dom';
import { consume, handToEditor, keyNameOf, shareKeysWithEditor } from '../shared/editor-keys';
import type { Actions } from './actions';
import type { FindField } from './find-field';
import type { LabelField } from './label-field';
import type { Timeline } from './timeline';

interface Binding {
  /** Ctrl stands for Cmd on macOS. */
  readonly keys: readonly string[];
  readonly does: string;
  /** How the help names the keys, where listing them all would be long. */
  readonly named?: string;
  /** Whether it also works while a label is being typed, which it then ends. */
  readonly endsTyping?: boolean;
  /** Whether it also works while a button has the focus. */
  readonly isGlobal?: boolean;
  /** Takes the index of the key that was pressed. */
  run(key: number): void;
}

const CLOSING_KEYS = ['Ctrl+W', 'Ctrl+F4'];

/** Listens for Praat's keys in the label field. Gives the sheet that lists them. */
export function bindKeys(
  timeline: Timeline,
  actions: Actions,
  field: LabelField,
  find: FindField,
): HTMLDialogElement {
  const help = element('dialog', { className: 'help', ariaLabel: 'Keys of the timeline' });
  const bindings = bindingsOf(timeline, actions, field, find, help);
  const rows = bindings.map(({ keys, named, does }) =>
    element('tr', {}, element('th', {}, named ?? keys.join(', ')), element('td', {}, does)),
  );
  help.append(element('table', {}, ...rows));
  help.onclick = () => help.close();

  shareKeysWithEditor((target) => target !== field.input || field.isTyping);
  document.addEventListener('keydown', (event) => {
    // Keys that an input method is working on are its own. 229 marks the one that starts it.
    if (event.isComposing || event.keyCode === 229) return event.stopPropagation();
    const name = keyNameOf(event);
    if (CLOSING_KEYS.includes(name) && timeline.isAwaitingEdits) {
      // VS Code can ask about unsaved changes only once it has them.
      consume(event);
      return void timeline.afterEdits().then(() => handToEditor(event));
    }
    if (timeline.isAsking) return consume(event);
    const isInRows = event.target === field.input;
    if (isInRows && field.isTyping && field.handle(event)) return consume(event);
    const binding = bindings.find(({ keys }) => keys.includes(name));
    if (!binding || !(isInRows || binding.isGlobal) || (field.isTyping && !binding.endsTyping)) return;
    consume(event);
    field.commit();
    binding.run(binding.keys.indexOf(name));
  });
  return help;
}

function bindingsOf(
  timeline: Timeline,
  actions: Actions,
  field: LabelField,
  find: FindField,
  help: HTMLDialogElement,
): Binding[] {
  const way = (key: number): 1 | -1 => (key % 2 === 0 ? -1 : 1);
  const selectedTier = (): number[] => (timeline.tier ? [timeline.tier.index] : []);
  const zooms = ['in', 'out', 'selection', 'all', 'back'] as const;
  const corrections = ['halve', 'double', 'unvoice'] as const;
  return [
    { keys: ['Tab'], does: 'Play the selection, or stop', endsTyping: true, run: () => actions.togglePlay() },
    {
      keys: ['Space'],
      does: 'The same; before a letter, it also begins a new word in the label',
      run: () => {
        actions.togglePlay();
        field.holdSpace();
      },
    },
    { keys: ['Shift+Space'], does: 'Play what is in view', run: () => timeline.play(timeline.view) },
    { keys: ['Escape'], does: 'Stop; or drop what was typed', run: () => timeline.player.stop() },
    {
      keys: ['Alt+←', 'Alt+→'],
      does: 'Select the previous or next interval',
      endsTyping: true,
      run: (key) => actions.stepItem(way(key)),
    },
    {
      keys: ['Alt+Shift+←', 'Alt+Shift+→'],
      does: 'Add it to the selection',
      run: (key) => actions.stepItem(way(key), true),
    },
    {
      keys: ['Alt+↑', 'Alt+↓'],
      does: 'Select the tier above or below',
      endsTyping: true,
      run: (key) => actions.stepTier(way(key)),
    },
    {
      keys: ['↑', '↓'],
      does: 'The same, unless a label is being typed',
      run: (key) => actions.stepTier(way(key)),
    },
    {
      keys: ['←', '→', 'Shift+←', 'Shift+→'],
      named: '←, →',
      does: 'Move the cursor; with Shift, select',
      run: (key) => actions.stepCursor(way(key), key > 1),
    },
    {
      keys: ['Home', 'End'],
      does: 'Put the cursor at an end of the selection',
      run: (key) => actions.collapse(way(key)),
    },
    {
      keys: ['F2'],
      named: 'Any letter, F2',
      does: 'Type at the end of the label, or over it',
      run: () => field.open(),
    },
    {
      keys: ['Enter'],
      does: 'Add a boundary or a point; or end the label',
      run: () => actions.addBoundary(selectedTier()),
    },
    {
      keys: [...'123456789'].map((digit) => `Ctrl+${digit}`),
      named: 'Ctrl+1 to Ctrl+9',
      does: 'Add one on that tier',
      endsTyping: true,
      run: (key) => actions.addBoundary([key]),
    },
    {
      keys: ['Ctrl+Enter'],
      does: 'Add one on every tier',
      run: () => actions.addBoundary(timeline.tiers.map(({ index }) => index)),
    },
    {
      keys: ['Alt+Backspace'],
      does: 'Remove the boundary or the point',
      run: () => actions.removeBoundary(),
    },
    {
      keys: ['Ctrl+←', 'Ctrl+→', 'Ctrl+Shift+←', 'Ctrl+Shift+→'],
      named: 'Ctrl+←, Ctrl+→',
      does: 'Move the boundary; with Shift, on this tier alone',
      run: (key) => actions.nudge(way(key), key > 1),
    },
    {
      keys: ['Ctrl+I', 'Ctrl+O', 'Ctrl+N', 'Ctrl+A', 'Ctrl+B'],
      named: 'Ctrl+I, O, N, A, B',
      does: 'Zoom in, out, to the selection, to all, back',
      endsTyping: true,
      run: (key) => actions.zoom(zooms[key]),
    },
    {
      keys: ['PageUp', 'PageDown'],
      does: 'Scroll a page',
      endsTyping: true,
      run: (key) => actions.page(way(key)),
    },
    {
      keys: ['Alt+PageUp', 'Alt+PageDown'],
      does: "Open the corpus's previous or next grid",
      endsTyping: true,
      run: (key) => actions.stepFile(way(key)),
    },
    { keys: ['Ctrl+F'], does: 'Find a label', endsTyping: true, run: () => find.open() },
    {
      keys: ['Ctrl+Shift+G', 'Ctrl+G'],
      does: 'Find the previous or next one',
      endsTyping: true,
      run: (key) => find.step(way(key)),
    },
    {
      keys: ['Shift+F10', 'ContextMenu'],
      named: 'Shift+F10',
      does: 'Add, rename, move or remove a tier',
      run: () => actions.changeTier(),
    },
    {
      keys: ['Shift+F8', 'F8'],
      does: 'Go to the previous or next flag, and play it',
      endsTyping: true,
      run: (key) => actions.stepFlag(way(key)),
    },
    {
      keys: ['Ctrl+.'],
      does: "Go to the flag's fixes",
      run: () => document.querySelector<HTMLElement>('.fixes button')?.focus(),
    },
    {
      keys: ['Ctrl+↓', 'Ctrl+↑', 'Ctrl+U'],
      does: 'Halve, double or unvoice the selected F0',
      run: (key) => actions.correctPitch(corrections[key]),
    },
    {
      keys: ['Shift+F7', 'F7'],
      does: 'Select the previous or next likely octave error, and play it',
      endsTyping: true,
      run: (key) => actions.stepOctaveError(way(key)),
    },
    {
      keys: ['Ctrl+Z', 'Ctrl+Shift+Z', 'Ctrl+Y'],
      does: 'Undo or redo an edit or an F0 correction',
      isGlobal: true,
      run: (key) => actions.revert(key === 0 ? 'undo' : 'redo'),
    },
    {
      keys: ['Ctrl+S'],
      does: 'Save, with the label that is being typed',
      endsTyping: true,
      isGlobal: true,
      run: () => void timeline.inTurn(() => timeline.host.call('save', {})),
    },
    {
      keys: ['Shift+Tab'],
      does: 'Go to the buttons; Escape comes back',
      endsTyping: true,
      run: () => document.querySelector('button')?.focus(),
    },
    { keys: ['Shift+F1'], does: 'Show these keys', run: () => help.showModal() },
  ];
}
