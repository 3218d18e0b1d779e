// A webview gets each key first, and then hands it to VS Code, so both would act on it.

/** After Ctrl or Cmd, these begin VS Code's two-key commands. */
const CHORD_PREFIXES = ['K', ';'];
/** VS Code waits this long for the second key. */
const CHORD_WAIT_MS = 5000;
/** These open a prompt of VS Code's, which takes the keys only a moment later. */
const PROMPT_KEYS = ['Ctrl+P', 'Ctrl+Shift+P', 'F1'];
const PROMPT_WAIT_MS = 1000;
const MODIFIER_KEYS = ['Control', 'Meta', 'Alt', 'AltGraph', 'Shift', 'CapsLock'];
const ARROW_SIGNS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/** VS Code would apply these to the document. On macOS they are menu commands, which a field never does by itself. */
const FIELD_COMMANDS: Record<string, string | undefined> = {
  'Ctrl+Z': 'undo',
  'Ctrl+Shift+Z': 'redo',
  'Ctrl+Y': 'redo',
  'Ctrl+A': 'selectAll',
};

const IS_MAC = navigator.userAgent.includes('Macintosh');

/** Such as "Ctrl+Shift+Z". Cmd is named Ctrl; and macOS's own Control key, which edits text there, is named Control. */
export function keyNameOf(event: KeyboardEvent): string {
  // With a modifier, the key's place counts where the layout gives no Latin letter.
  const placed = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const typed = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const key = /^[A-Z0-9]$/.test(typed)
    ? typed
    : (placed ?? ARROW_SIGNS[typed] ?? typed.replace(' ', 'Space'));
  const modifiers = [
    (event.metaKey || (event.ctrlKey && !IS_MAC)) && 'Ctrl',
    event.ctrlKey && IS_MAC && 'Control',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
  ];
  return [...modifiers.filter(Boolean), key].join('+');
}

/** Keeps a key from both the browser and VS Code. */
export function consume(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Gives VS Code a key that was consumed. */
export function handToEditor(event: KeyboardEvent): void {
  window.dispatchEvent(new KeyboardEvent('keydown', event));
}

/** Keeps keys that are meant for VS Code out of the page, and makes the editing keys work in the page's text fields. */
export function shareKeysWithEditor(isEditingText: (field: Element) => boolean = () => true): void {
  let [chordEndsAt, promptOpensBy] = [0, 0];
  window.addEventListener('blur', () => (chordEndsAt = promptOpensBy = 0));
  const onKey = (event: KeyboardEvent): void => {
    if (MODIFIER_KEYS.includes(event.key)) return;
    const [name, { target }] = [keyNameOf(event), event];
    if (event.timeStamp < chordEndsAt) {
      chordEndsAt = 0;
      consume(event);
      return handToEditor(event);
    }
    if (event.timeStamp < promptOpensBy) return consume(event);
    if (PROMPT_KEYS.includes(name)) promptOpensBy = event.timeStamp + PROMPT_WAIT_MS;
    if (CHORD_PREFIXES.some((key) => name === `Ctrl+${key}`)) {
      chordEndsAt = event.timeStamp + CHORD_WAIT_MS;
      return event.preventDefault();
    }
    const command = FIELD_COMMANDS[name];
    const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!command || !isField || !isEditingText(target)) return;
    consume(event);
    document.execCommand(command);
  };
  document.addEventListener('keydown', onKey, { capture: true });
}
