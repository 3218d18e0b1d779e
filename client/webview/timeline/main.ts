import type { PageState, PlayerView, TimelineHost, TimelineView } from '../shared/calls';
import { element } from '../shared/dom';
import { connect, editorApi } from '../shared/host';
import '../shared/page.css';
import { onThemeChange } from '../shared/theme';
import { Actions } from './actions';
import { drawFrame } from './draw-frame';
import { drawSound } from './draw-sound';
import { drawTiers } from './draw-tiers';
import { FindField } from './find-field';
import { bindKeys } from './keys';
import { LabelField } from './label-field';
import { layOut } from './layout';
import { FlagBar, ObstacleBanner, StatusLine } from './notes';
import { Overview } from './overview';
import { Pen } from './pen';
import { PitchRow } from './pitch-row';
import { Pointer } from './pointer';
import { Tiles } from './tiles';
import { Timeline } from './timeline';
import './timeline.css';
import { Toolbar } from './toolbar';
import { GUTTER } from './viewport';

const REMEMBER_DELAY_MS = 300;
const REST_POLL_MS = 30;
/** A playhead further beyond the view was left behind by a pan, and is not followed. */
const TURN_WITHIN_SEC = 0.25;

const host = connect<TimelineHost>();
const timeline = new Timeline(host, decodeURIComponent(document.body.dataset.uri ?? ''));
const { view, player } = timeline;
const actions = new Actions(timeline);
const field = new LabelField(timeline);
const find = new FindField(timeline, actions);
const help = bindKeys(timeline, actions, field, find);
const toolbar = new Toolbar(timeline, actions, { showHelp: () => help.showModal(), changeSignals });
toolbar.root.append(find.input);
const banner = new ObstacleBanner(timeline);
const overview = new Overview(timeline);
const pitchRow = new PitchRow(timeline);
const flagBar = new FlagBar(timeline, actions);
const status = new StatusLine(timeline);
const canvas = element('canvas', { className: 'rows' });
const pointer = new Pointer(canvas, timeline, actions, field);
const playhead = element('div', { className: 'playhead', hidden: true });
const stage = element(
  'div',
  { className: 'stage', ariaBusy: 'true' },
  canvas,
  pitchRow.root,
  playhead,
  field.root,
);
document.body.style.setProperty('--gutter', `${GUTTER}px`);
document.body.append(toolbar.root, banner.root, overview.root, stage, flagBar.root, status.root, help);

let tiles = new Tiles(timeline);
let hasPainted = false;
let stageHeight = 0;
let playheadRequest = 0;
let rememberTimer: number | undefined;
let remembered = editorApi.getState() as PageState | undefined;

const state = (): PageState => ({
  view: { start: view.start, end: view.end },
  selection: timeline.selection,
});

function resume(earlier: PageState): void {
  view.show(earlier.view);
  timeline.mark(earlier.selection);
}

function changeSignals(): void {
  tiles = new Tiles(timeline);
  overview.forgetSound();
  pitchRow.reload();
  timeline.redraw();
}

function draw(): void {
  const { sources, settings, tiers } = timeline;
  if (!timeline.grid || stageHeight === 0) return;
  const hasSound = sources?.audio !== undefined;
  const contents = {
    waveform: hasSound,
    spectrogram: hasSound && settings.showSpectrogram,
    pitch: hasSound || sources?.pitchFile !== undefined,
    tierCount: tiers.length,
  };
  timeline.layout = layOut(contents, stageHeight);
  const pen = new Pen(canvas, { width: view.right, height: timeline.layout.height }, timeline.theme);
  const isComplete = drawSound(pen, timeline, tiles);
  drawTiers(pen, timeline);
  drawFrame(pen, timeline);
  if (isComplete && !hasPainted) performance.mark('first paint');
  hasPainted ||= isComplete;
  stage.ariaBusy = String(!isComplete && !tiles.failure);
  Object.assign(stage.dataset, { start: view.start, end: view.end });
  if (isComplete) overview.fetchSound();

  for (const part of [toolbar, banner, overview, flagBar]) part.draw();
  // Loading Vega would hold up the first paint.
  if (hasPainted || tiles.failure) pitchRow.draw();
  field.place();
  status.draw(pointer.hoverTime, pitchRow.frameNear(pointer.hoverTime ?? NaN));
  clearTimeout(rememberTimer);
  rememberTimer = window.setTimeout(() => editorApi.setState(state()), REMEMBER_DELAY_MS);
}

/** Moves the playhead alone, so that playing costs no drawing, and turns the page when it runs off the view. */
function followPlayback(): void {
  const position = player.playing?.uri === timeline.uri ? player.position : undefined;
  if (
    !playhead.hidden &&
    position !== undefined &&
    position > view.end &&
    position < view.end + TURN_WITHIN_SEC &&
    (player.playing?.end ?? 0) > view.end
  ) {
    view.panBy(position - view.start);
    timeline.redraw();
  }
  playhead.hidden = position === undefined || position < view.start || position > view.end;
  playhead.style.height = `${timeline.layout.playBar.top}px`;
  playhead.style.transform = `translateX(${view.xOf(position ?? 0)}px)`;
  cancelAnimationFrame(playheadRequest);
  if (player.playing) playheadRequest = requestAnimationFrame(followPlayback);
}

timeline.onFrame = draw;
timeline.onTarget = () => field.follow();
player.onChange = () => {
  toolbar.draw();
  followPlayback();
};
onThemeChange((theme) => {
  timeline.theme = theme;
  timeline.redraw();
});
new ResizeObserver(() => {
  view.width = Math.max(1, stage.clientWidth - GUTTER);
  stageHeight = stage.clientHeight;
  timeline.redraw();
}).observe(stage);

// The label field takes the keys whenever the page has the focus, but never takes the focus from the text.
const focusRows = (): void => field.input.focus({ preventScroll: true });
window.addEventListener('focus', () => document.activeElement === document.body && focusRows());
window.addEventListener('keydown', ({ key }) => key === 'Escape' && !help.open && focusRows());
window.addEventListener(
  'click',
  ({ target }) =>
    !help.open && !(target instanceof HTMLSelectElement || target === find.input) && focusRows(),
);
help.addEventListener('close', focusRows);
if (document.hasFocus()) focusRows();

host.serve<Omit<TimelineView, keyof PlayerView>>({
  showGrid(grid) {
    if (!grid.obstacle && grid.since === undefined) performance.mark('editable');
    timeline.showGrid(grid);
    pitchRow.refresh();
    if (remembered) resume(remembered);
    remembered = undefined;
  },
  resume,
  async atRest() {
    const isBusy = (): boolean =>
      (stage.ariaBusy === 'true' && timeline.grid !== undefined) ||
      !!player.playing ||
      stage.matches(':active');
    while (isBusy()) await new Promise((resolve) => setTimeout(resolve, REST_POLL_MS));
    return state();
  },
  showSources(sources) {
    timeline.showSources(sources);
    changeSignals();
  },
  showFlags(flags) {
    const visited = timeline.visitedFlag;
    timeline.flags = flags;
    timeline.visitedFlag = flags.find(({ rule, start }) => rule === visited?.rule && start === visited.start);
    timeline.redraw();
  },
  select(selection) {
    field.commit();
    timeline.mark(selection);
    view.reveal(selection);
  },
  configure(settings) {
    timeline.settings = settings;
    changeSignals();
  },
});
host.tell('ready', {});
