import { clamp } from '../../../server/src/base/numbers';
import { element } from '../shared/dom';
import { completions } from './completions';
import type { Timeline } from './timeline';
import { carriedOver, Typing } from './typing';
import { GUTTER } from './viewport';

const NARROWEST_FIELD = 150;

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
    input.addEventListener('input', () => this.write());
    input.addEventListener('compositionstart', () => {
      this.isComposing = true;
      this.begin();
    });
    input.addEventListener('compositionend', () => {
      this.isComposing = false;
      this.write();
    });
    input.addEventListener('blur', () => this.commit());
    this.list.onpointerdown = (event) => {
      event.preventDefault();
      this.chosen = [...this.list.children].indexOf(event.target as Element);
      this.commit();
    };
  }

  /** A space that is only held does not count. */
  get isTyping(): boolean {
    return this.typing !== undefined && (this.isComposing || this.input.value !== `${this.typing.wanted} `);
  }

  /** Space plays, but may also be meant to begin a word. So it shows after a label, and counts once a letter follows. */
  holdSpace(): void {
    if (this.input.value === '' && !this.timeline.isAwaitingEdits) return;
    this.begin();
    if (this.typing) this.input.value += ' ';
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
    if (typing) return typing.follow();
    const { tier, item } = timeline;
    input.value = item?.label ?? '';
    input.setSelectionRange(input.value.length, input.value.length);
    // A point that is still on its way can be labelled already.
    input.readOnly = !(item || timeline.isAwaitingEdits) || !timeline.isEditable || timeline.isAsking;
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
      this.typing?.drop();
      this.close();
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

  /** Ends the label, with the completion that is chosen. */
  commit(): void {
    if (!this.typing) return;
    if (this.isTyping) this.typing.write(this.offered[this.chosen] ?? this.input.value);
    this.close();
  }

  private write(): void {
    if (!this.isComposing) this.typing?.write(this.input.value);
    this.offer();
  }

  private begin(): void {
    const { input, timeline } = this;
    const { selection, tier, view } = timeline;
    if (this.typing || !tier || input.readOnly) return;
    const typing = (this.typing = new Typing(timeline, input.value));
    typing.onRebase = (from, to) => {
      if (this.typing === typing) input.value = carriedOver(from, input.value, to);
    };
    typing.onLost = () => {
      if (this.typing !== typing) return;
      this.close();
      // Or the next keys would go to whatever is there now.
      timeline.mark({ ...timeline.selection, tier: undefined });
    };
    if (!view.shows(selection)) view.reveal({ start: selection.start, end: selection.start });
    timeline.redraw();
    this.root.classList.add('typing');
    void this.fetchVocabulary(typing, tier.index);
    typing.write(input.value);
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
    this.isComposing = false;
    this.root.classList.remove('typing');
    this.offer();
    this.follow();
  }

  private offer(): void {
    const { tier } = this.timeline;
    // An input method shows a list of its own.
    this.offered =
      this.isTyping && tier && !this.isComposing ? completions(tier, this.vocabulary, this.input.value) : [];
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
