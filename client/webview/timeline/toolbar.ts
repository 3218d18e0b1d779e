import type { PitchUnit } from '../../../server/src/protocol/timeline';
import { button, dropdown, element, setText } from '../shared/dom';
import type { Actions } from './actions';
import type { Timeline } from './timeline';

interface ToolbarEffects {
  showHelp(): void;
  /** The channel or the F0 unit was chosen. */
  changeSignals(): void;
}

const UNITS = [
  { value: 'hz', label: 'Hz' },
  { value: 'st', label: 'semitones' },
];

export class Toolbar {
  readonly root: HTMLElement;
  private readonly play: HTMLButtonElement;
  private readonly unit: HTMLSelectElement;
  private readonly channel: HTMLSelectElement;
  private readonly pitchGroup: HTMLElement;
  private readonly similar: HTMLButtonElement;
  private readonly needRange: HTMLButtonElement[];

  constructor(
    private readonly timeline: Timeline,
    actions: Actions,
    effects: ToolbarEffects,
  ) {
    this.play = button('▶ Play', 'Play the selection, or stop (Tab)', () => actions.togglePlay());
    this.play.className = 'primary play';
    this.channel = dropdown('Channel', [], '', (value) => {
      timeline.channel = value ? Number(value) : undefined;
      effects.changeSignals();
    });
    this.unit = dropdown('F0 unit', UNITS, 'hz', (value) => {
      timeline.settings = { ...timeline.settings, unit: value as PitchUnit };
      effects.changeSignals();
    });
    const zoomToSelection = button('sel', 'Zoom to the selection (Ctrl+N)', () => actions.zoom('selection'));
    const corrections = [
      button('÷2', 'Halve the selected F0 (Ctrl+↓)', () => actions.correctPitch('halve')),
      button('×2', 'Double the selected F0 (Ctrl+↑)', () => actions.correctPitch('double')),
      button('unvoice', 'Remove the selected F0 (Ctrl+U)', () => actions.correctPitch('unvoice')),
    ];
    const similar = (this.similar = button('Similar', 'Chart the contours nearest to the selection', () =>
      actions.run('neighbours'),
    ));
    this.needRange = [zoomToSelection, ...corrections, similar];
    const suspect = button('octave?', 'Select the next likely octave error (F7)', () =>
      actions.stepOctaveError(1),
    );
    const undo = button('undo', 'Undo the last correction or edit (Ctrl+Z)', () => actions.revert('undo'));
    this.pitchGroup = group(
      element('span', { className: 'caption' }, 'F0'),
      this.unit,
      suspect,
      ...corrections,
      undo,
    );

    this.root = element(
      'div',
      { className: 'bar', role: 'toolbar', ariaLabel: 'Timeline' },
      group(this.play, this.channel),
      group(
        button('all', 'Show all (Ctrl+A)', () => actions.zoom('all')),
        button('in', 'Zoom in (Ctrl+I, or Ctrl and the wheel)', () => actions.zoom('in')),
        button('out', 'Zoom out (Ctrl+O)', () => actions.zoom('out')),
        zoomToSelection,
      ),
      this.pitchGroup,
      group(
        button('Tier…', 'Add, rename, move or remove a tier (Shift+F10)', () => actions.changeTier()),
        similar,
        button('Figure', 'Draw what is in view as a figure to export', () => actions.run('figure')),
        button('Praat', 'Open the sound and the grid in Praat', () => actions.run('praat')),
      ),
      group(
        element('span', { className: 'caption' }, 'File'),
        button('‹', 'Previous grid (Alt+PageUp)', () => actions.stepFile(-1)),
        button('›', 'Next grid (Alt+PageDown)', () => actions.stepFile(1)),
        button('Keys', 'Show the keys (Shift+F1)', () => effects.showHelp()),
      ),
    );
  }

  draw(): void {
    const { player, sources, hasRange, layout, settings, channel } = this.timeline;
    setText(this.play, player.playing ? '■ Stop' : '▶ Play');
    this.play.disabled = !sources?.audio;
    for (const needing of this.needRange) needing.disabled = !hasRange;
    this.similar.hidden = this.pitchGroup.hidden = layout.pitch.height === 0;
    if (this.unit.value !== settings.unit) this.unit.value = settings.unit;

    const channelCount = sources?.audio?.channelCount ?? 1;
    this.channel.hidden = channelCount < 2;
    if (this.channel.length === channelCount + 1) return;
    const channels = Array.from(
      { length: channelCount },
      (_, index) => new Option(`channel ${index + 1}`, String(index)),
    );
    this.channel.replaceChildren(new Option('all channels', ''), ...channels);
    this.channel.value = String(channel ?? '');
  }
}

function group(...children: Node[]): HTMLElement {
  return element('div', { className: 'group' }, ...children);
}
