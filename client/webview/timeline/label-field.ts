import { clamp } from '../../../server/src/base/numbers';
import type { Selection } from '../shared/calls';
import { element } from '../shared/dom';
import { completions } from './completions';
import type { Timeline } from './timeline';
import { GUTTER } from './viewport';

const NARROWEST_FIELD = 150;

interface Typing {
  readonly selection: Selection;
  readonly tierName: string;
  /** What the field held before the first key. */
  original: string;
}

/**
 * The field in which labels are typed. It has the focus, unseen, whenever the timeline has, and holds the selected
 * label: so, as in Praat, one just types, and an input method sees the very first key.
 */
export class LabelField {
  readonly input = element('textarea', {
    rows: 1,
    spellcheck: false,
    role: 'combobox',
    ariaAutoComplete: 'list',
  });
  private readonly list = element('ul', { id: 'completions', role: 'listbox', hidden: true });
  readonly root = element('div', { className: 'label-field' }, this.input, this.list);
  private typing?: Typing;
  private isComposing = false;
  /** Labels that the tier may lack, from its convention and from the other files. */
  private vocabulary: string[] = [];
  private offered: string[] = [];
  /** None is chosen until an arrow key is pressed, so that Enter never replaces what was typed. */
  private chosen = -1;

  constructor(private readonly timeline: Timeline) {
    const { input } = this;
    input.setAttribute('aria-controls', this.list.id);
    input.addEventListener('beforeinput', () => this.begin());
    input.addEventListener('input', () => this.offer());
    input.addEventListener('compositionstart', () => {
      this.isComposing = true;
      this.begin();
    });
    input.addEventListener('compositionend', () => {
      this.isComposing = false;
      this.offer();
    });
    input.addEventListener('blur', () => this.commit());
    this.list.onpointerdown = (event) => {
      event.preventDefault();
      this.chosen = [...this.list.children].indexOf(event.target as Element);
      this.commit();
    };
  }

  get isTyping(): boolean {
    return this.typing !== undefined;
  }

  /** Opens the field with the whole label selected. */
  open(): void {
    if (this.input.readOnly) return;
    this.begin();
    this.input.select();
    this.offer();
  }

  /** Follows the selection and the document. */
  follow(): void {
    const { input, typing, timeline } = this;
    if (typing) {
      const label = timeline.tiers[typing.selection.tier ?? -1]?.itemAt(typing.selection)?.label;
      if (label === undefined || this.isComposing || asShown(label) === typing.original) return;
      input.value = carriedOver(typing.original, input.value, asShown(label));
      typing.original = asShown(label);
      return;
    }
    const { tier, item } = timeline;
    input.value = item?.label ?? '';
    // A point that is still on its way can be labelled already.
    input.readOnly = !(item || timeline.isAwaitingEdits) || !timeline.isEditable;
    const times =
      item &&
      (tier?.hasPoints
        ? `at ${item.start.toFixed(3)}`
        : `${item.start.toFixed(3)} to ${item.end.toFixed(3)}`);
    input.ariaLabel = times
      ? `Label on ${tier?.data.name}, ${times} seconds`
      : 'Timeline. Press Shift+F1 for its keys.';
  }

  /** Keeps the field over the selected item. */
  place(): void {
    const { view, layout, item, selection } = this.timeline;
    const row = layout.tiers.at(selection.tier ?? 0) ?? layout.ruler;
    const { start, end } = item ?? selection;
    const [left, right] = [start, end].map((time) => clamp(view.xOf(time), GUTTER, view.right));
    const width = Math.min(view.width, Math.max(NARROWEST_FIELD, right - left));
    Object.assign(this.root.style, {
      left: `${clamp((left + right - width) / 2, GUTTER, view.right - width)}px`,
      top: `${row.top}px`,
      width: `${width}px`,
      height: `${row.height}px`,
    });
    this.root.classList.toggle('opens-down', row.top < layout.height / 3);
  }

  /** The keys that mean something else while typing. Tells whether the key was one of them. */
  handle({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    if (key === 'Escape') {
      this.close();
      this.follow();
    } else if (key === 'Enter' && !shiftKey) this.commit();
    else if ((key === 'ArrowDown' || key === 'ArrowUp') && !altKey && this.offered.length > 0) {
      this.chosen =
        key === 'ArrowDown'
          ? (this.chosen + 1) % this.offered.length
          : (this.chosen <= 0 ? this.offered.length : this.chosen) - 1;
      this.showOffers();
    } else return false;
    return true;
  }

  /** All that was typed becomes one edit. */
  commit(): void {
    const { typing, timeline } = this;
    if (!typing) return;
    const typed = this.offered[this.chosen] ?? this.input.value;
    this.close();
    if (typed === typing.original) return this.follow();
    void timeline.edit(() => {
      const tier = timeline.tiers[typing.selection.tier ?? -1];
      const item = tier?.data.name === typing.tierName ? tier.itemAt(typing.selection) : undefined;
      if (!item) return [];
      const label = carriedOver(typing.original, typed, asShown(item.label));
      return [{ kind: 'setLabel', tier: tier.index, item: item.index, label }];
    }, `The place for "${typed}" has gone from the text.`);
  }

  private begin(): void {
    const { selection, tier } = this.timeline;
    if (this.typing || !tier || this.input.readOnly) return;
    this.typing = { selection, tierName: tier.data.name, original: this.input.value };
    this.timeline.view.reveal({ start: selection.start, end: selection.start });
    this.timeline.redraw();
    this.root.classList.add('typing');
    void this.fetchVocabulary(this.typing, tier.index);
  }

  private async fetchVocabulary(typing: Typing, tier: number): Promise<void> {
    this.vocabulary = [];
    // The tier's own labels are offered all the same.
    const vocabulary = await this.timeline.host.call('vocabulary', { tier }).catch(() => []);
    if (this.typing !== typing) return;
    this.vocabulary = vocabulary;
    if (this.chosen < 0) this.offer();
  }

  private close(): void {
    this.typing = undefined;
    this.root.classList.remove('typing');
    this.offer();
  }

  private offer(): void {
    const { tier } = this.timeline;
    // An input method shows a list of its own.
    this.offered =
      this.typing && tier && !this.isComposing ? completions(tier, this.vocabulary, this.input.value) : [];
    this.chosen = -1;
    this.showOffers();
  }

  private showOffers(): void {
    const options = this.offered.map((label, index) =>
      element(
        'li',
        { id: `completion-${index}`, role: 'option', ariaSelected: String(index === this.chosen) },
        label,
      ),
    );
    this.list.replaceChildren(...options);
    this.list.hidden = options.length === 0;
    this.input.ariaExpanded = String(options.length > 0);
    this.input.setAttribute('aria-activedescendant', options[this.chosen]?.id ?? '');
  }
}

/** A text area knows only line feeds. */
function asShown(label: string): string {
  return label.replace(/\r\n?/g, '\n');
}

/** Typing may begin before an earlier edit has come back. What was added then goes after the label as it is now. */
function carriedOver(original: string, typed: string, current: string): string {
  return typed.startsWith(original) ? current + typed.slice(original.length) : typed;
}
