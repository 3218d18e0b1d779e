import type { Selection } from '../shared/calls';
import { element } from '../shared/dom';
import type { Actions } from './actions';
import type { Tier } from './tier';
import type { Timeline } from './timeline';

/** As Find in Praat's editor: selects the next label that holds a text, on the selected tier or else on any. */
export class FindField {
  readonly input = element('input', {
    className: 'find',
    placeholder: 'Find a label',
    ariaLabel: 'Find a label',
    spellcheck: false,
    hidden: true,
  });

  constructor(
    private readonly timeline: Timeline,
    private readonly actions: Actions,
  ) {
    this.input.onblur = () => (this.input.hidden = true);
    this.input.onkeydown = (event) => {
      if (!event.isComposing && event.key === 'Enter') this.step(event.shiftKey ? -1 : 1);
    };
  }

  open(): void {
    this.input.hidden = false;
    this.input.focus();
    this.input.select();
  }

  /** Goes round at the ends of the file. */
  step(direction: 1 | -1): void {
    const { tier, tiers, selection, item } = this.timeline;
    const wanted = this.input.value.normalize();
    if (wanted === '') return this.open();
    const hitsOn = ({ items, index }: Tier): Selection[] =>
      items.filter(({ label }) => label.normalize().includes(wanted)).map((hit) => ({ ...hit, tier: index }));
    const hits = [...(tier ? [tier] : []), ...tiers].map(hitsOn).find(({ length }) => length > 0);
    if (!hits) return this.timeline.say(`No label holds "${wanted}".`);
    const isAtHit = hits[0].tier === tier?.index && item?.label.normalize().includes(wanted);
    const hit =
      direction === 1
        ? (hits.find(({ start }) => start > selection.start || (start === selection.start && !isAtHit)) ??
          hits[0])
        : (hits.findLast(({ start }) => start < selection.start) ?? hits[hits.length - 1]);
    this.actions.goTo(hit);
    this.timeline.say(
      `Match ${hits.indexOf(hit) + 1} of ${hits.length} on ${this.timeline.tier?.data.name}.`,
    );
  }
}
