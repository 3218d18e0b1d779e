/** Strings among the children become text nodes: no page ever parses HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, title: string, onclick: () => void): HTMLButtonElement {
  return element('button', { type: 'button', title, onclick }, label);
}

export function dropdown(
  label: string,
  choices: readonly { value: string; label: string }[],
  value: string,
  onChoose: (value: string) => void,
): HTMLSelectElement {
  const options = choices.map((choice) => element('option', { value: choice.value }, choice.label));
  const select = element('select', { title: label, ariaLabel: label }, ...options);
  select.value = value;
  select.onchange = () => onChoose(select.value);
  return select;
}

/** Writing the same text again would cost a layout, and make a screen reader repeat it. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
