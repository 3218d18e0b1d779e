// The lines of text around the rows: why the grid is locked, the flag at hand, and the status line.
import { messageOf } from '../../../server/src/base/errors';
import { countOf, formatMs, hzToSt } from '../../../server/src/base/units';
import type { Flag, PitchRows } from '../../../server/src/protocol/timeline';
import { button, element, setText } from '../shared/dom';
import type { Actions } from './actions';
import { SAME_TIME_SEC } from './tier';
import type { Timeline } from './timeline';

export class ObstacleBanner {
  private readonly message = element('span');
  readonly root = element('div', { className: 'bar obstacle', role: 'alert', hidden: true }, this.message);

  private readonly action: HTMLButtonElement;

  constructor(private readonly timeline: Timeline) {
    this.action = button('', '', () => {
      const { grid, host, selection } = timeline;
      if (grid?.isEmpty) host.tell('run', { command: 'new', selection });
      else host.tell('showText', { offset: grid?.obstacle?.offset ?? 0 });
    });
    this.root.append(this.action);
  }

  draw(): void {
    const { obstacle, isEmpty } = this.timeline.grid ?? {};
    this.root.hidden = !obstacle;
    setText(this.message, isEmpty ? 'This file is empty.' : (obstacle?.message ?? ''));
    this.action.hidden = this.root.classList.toggle('waiting', obstacle?.offset === undefined);
    setText(this.action, isEmpty ? 'New TextGrid…' : 'Show in the text');
  }
}

/** The selected flag with its fixes. It keeps its height while the file has flags, so that the rows stay put. */
export class FlagBar {
  private readonly message = element('div', { className: 'message', role: 'status' });
  private readonly fixes = element('div', { className: 'group fixes' });
  readonly root: HTMLElement;
  private shown?: Flag;

  constructor(
    private readonly timeline: Timeline,
    actions: Actions,
  ) {
    const steps = element(
      'div',
      { className: 'group' },
      button('‹', 'Previous flag (Shift+F8)', () => actions.stepFlag(-1)),
      button('›', 'Next flag (F8)', () => actions.stepFlag(1)),
    );
    const lower = element('div', { className: 'choices' }, steps, this.fixes);
    this.root = element('div', { className: 'flag-bar', hidden: true }, this.message, lower);
  }

  draw(): void {
    const { flags, visitedFlag, host } = this.timeline;
    const flag = visitedFlag ?? this.flagAtSelection();
    this.root.hidden = flags.length === 0;
    setText(
      this.message,
      flag
        ? `${flag.message} (${flag.rule})`
        : `${countOf(flags.length, 'flag')} in this file. F8 goes to the next one.`,
    );
    if (flag === this.shown) return;
    this.shown = flag;
    this.message.title = flag?.message ?? '';
    this.fixes.replaceChildren();
    if (!flag) return;
    const report = (error: unknown): void => this.timeline.say(messageOf(error));
    const fixButton = (title: string): HTMLElement =>
      button(title, title, () => void this.timeline.inTurn(() => host.call('applyFix', { flag, title })));
    host
      .call('fixesOf', flag)
      .then((titles) => this.shown === flag && this.fixes.replaceChildren(...titles.map(fixButton)))
      .catch(report);
  }

  /** Of the flags on the selected tier that touch the selection, the one that ends last: a break follows its label. */
  private flagAtSelection(): Flag | undefined {
    const { flags, selection } = this.timeline;
    return flags.findLast(({ tierIndex, start, end }) => {
      const isBefore = this.timeline.hasRange
        ? end <= selection.start + SAME_TIME_SEC
        : end < selection.start;
      const isAfter = start < end ? start >= selection.end : start > selection.end + SAME_TIME_SEC;
      return (tierIndex ?? selection.tier) === selection.tier && !isBefore && !isAfter;
    });
  }
}

export class StatusLine {
  private readonly left = element('span', { role: 'status' });
  private readonly right = element('span', { className: 'caption' });
  readonly root = element('div', { className: 'status' }, this.left, this.right);

  constructor(private readonly timeline: Timeline) {}

  draw(hoverTime: number | undefined, frame: PitchRows['frames'][number] | undefined): void {
    const { notice, sources, pitchFiles } = this.timeline;
    setText(this.left, notice || this.describeSelection());
    this.left.classList.toggle('notice', notice !== '');
    const pitch =
      frame &&
      `${frame.hz.toFixed(1)} Hz, ${hzToSt(frame.hz).toFixed(1)} st${frame.isDoubtful ? ' (doubtful)' : ''}`;
    const pitchFile = pitchFiles.length > 0 ? `F0 from ${pitchFiles.join(', ')}` : undefined;
    const pointed =
      hoverTime === undefined ? undefined : [`${hoverTime.toFixed(3)} s`, pitch].filter(Boolean).join(' · ');
    setText(this.right, pointed ?? pitchFile ?? sources?.silence ?? '');
  }

  private describeSelection(): string {
    const { selection, tier, item, hasRange } = this.timeline;
    const { start, end } = selection;
    const times = hasRange
      ? `${start.toFixed(3)} to ${end.toFixed(3)} s (${formatMs(end - start)})`
      : `${start.toFixed(3)} s`;
    return tier && item
      ? `${times} · ${tier.data.name} ${item.index + 1}/${tier.items.length}: ${item.label}`
      : times;
  }
}
