import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import { layOut } from '../../../client/webview/timeline/layout';
import { GUTTER } from '../../../client/webview/timeline/viewport';
import { until } from './wait';
import type { Workbench } from './workbench';

export type TimelinePage = Awaited<ReturnType<typeof timelineOf>>;

export const closeEditors = (workbench: Workbench) =>
  workbench.evaluate(async (vscode) => {
    for (let left = 20; left > 0 && vscode.window.tabGroups.all.some(({ tabs }) => tabs.length); left--) {
      await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    }
  });

export const uriOf = (workbench: Workbench, path: string) =>
  workbench.evaluate((vscode, path) => vscode.Uri.file(path).toString(), join(workbench.folder, path));

/** Opens a grid as a timeline, in place of every other editor. */
export async function openTimeline(workbench: Workbench, path: string, tierCount: number) {
  await closeEditors(workbench);
  await workbench.run('intona.openTimeline', { uri: await uriOf(workbench, path), start: 0, end: 0 });
  const timeline = await timelineOf(workbench, path, tierCount);
  await timeline.hasKeys();
  return timeline;
}

/** From now on, each timeline page notes when it first paints, and its banner. Gives a function that takes the notes. */
export async function notePaints({ page }: Workbench) {
  await page.evaluate('window.paints = []');
  await page.addInitScript(`new PerformanceObserver((list) => {
    const banner = document.querySelector('.obstacle:not([hidden]) span')?.textContent;
    for (const { name, startTime } of list.getEntries())
      top.paints.push({ name, banner, at: performance.timeOrigin + startTime });
  }).observe({ type: 'mark' })`);
  return () => page.evaluate<{ name: string; banner?: string; at: number }[]>('window.paints.splice(0)');
}

/** For a long grid, which is only shown at first. */
export async function editableTimelineOf(workbench: Workbench, path: string, tierCount: number) {
  await workbench.webview('.obstacle[hidden] ~ .stage[aria-busy=false]');
  await until('one tab', async () => (await workbench.page.locator('.tab').count()) === 1);
  return timelineOf(workbench, path, tierCount);
}

/** The open timeline of a grid, once it has painted. */
export async function timelineOf(workbench: Workbench, path: string, tierCount: number) {
  const uri = encodeURIComponent(await uriOf(workbench, path));
  const frame = await workbench.webview(`[data-uri="${uri}"] .stage[aria-busy=false]`);
  const { mouse } = workbench.page;

  const view = () =>
    frame.locator('.stage').evaluate(({ dataset }) => ({ start: +dataset.start, end: +dataset.end }));

  /** Where a time is on the page, in a tier or in another row. */
  async function pointAt(time: number, row: number | 'ruler' | 'waveform' | 'pitch' | 'playBar') {
    const [box, { start, end }] = [await frame.locator('.rows').boundingBox(), await view()];
    const hasSound = await frame.locator('button.play').isEnabled();
    const contents = {
      waveform: hasSound,
      spectrogram: hasSound,
      pitch: await frame.locator('.pitch').isVisible(),
      tierCount,
    };
    const layout = layOut(contents, await frame.locator('.stage').evaluate((stage) => stage.clientHeight));
    const band = typeof row === 'number' ? layout.tiers[row] : layout[row];
    return [
      box.x + GUTTER + ((time - start) / (end - start)) * (box.width - GUTTER),
      box.y + band.top + 0.7 * band.height,
    ] as const;
  }

  return {
    frame,
    view,
    pointAt,
    /** VS Code hands the focus down through two frames, and takes its time. */
    hasKeys: () =>
      until('the keys to go to the rows', async () => {
        const holds = (each: Frame, selector: string) =>
          each.evaluate((selector) => document.activeElement.matches(selector), selector);
        return (
          (await holds(workbench.page.mainFrame(), 'iframe.webview')) &&
          (await holds(frame.parentFrame(), '#active-frame')) &&
          holds(frame, '.label-field textarea')
        );
      }),
    status: () => frame.locator('.status [role=status]').textContent(),
    click: async (time: number, row: Parameters<typeof pointAt>[1]) =>
      mouse.click(...(await pointAt(time, row))),
    async drag(from: number, to: number, row: Parameters<typeof pointAt>[1]) {
      await mouse.move(...(await pointAt(from, row)));
      await mouse.down();
      await mouse.move(...(await pointAt(to, row)), { steps: 4 });
      await mouse.up();
    },
    /** The text as the editor has it, once `holds` is true of it. */
    textWhen: (holds: (text: string) => boolean) =>
      until(
        'the text to change',
        async () => {
          const text = await workbench.evaluate(
            async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(),
            join(workbench.folder, path),
          );
          return holds(text) && text;
        },
        20_000,
      ),
  };
}

/** Shows a chart, and gives its page once it has drawn or failed. */
export async function chartOf(workbench: Workbench, kind: string) {
  // An open page must not pass for the new one.
  for (const frame of workbench.page.frames())
    await frame
      .evaluate("document.querySelector('[data-chart]')?.removeAttribute('data-chart')")
      .catch(() => {});
  await workbench.run('intona.showChart', kind);
  return workbench.webview(`.stage[data-chart=${kind}][aria-busy=false]`);
}

/** Runs in a page, as text because the bundler's helpers are not there. Keeps every 97th sample that is to sound. */
const NOTE_SOUND = `if (!window.heard) {
  window.heard = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offsetSec, durationSec) {
    const { context, buffer } = this;
    const at = performance.timeOrigin + performance.now() + 1000 * (when - context.currentTime);
    const [from, to] = [offsetSec, offsetSec + durationSec].map((sec) => Math.round(sec * buffer.sampleRate));
    const samples = [...buffer.getChannelData(0).subarray(from, to).filter((_, index) => index % 97 === 0)];
    const [peak, stepSec] = [Math.max(...samples), 97 / buffer.sampleRate];
    window.heard.push({ at, when, durationSec, peak, samples, stepSec, state: context.state });
    start.call(this, when, offsetSec, durationSec);
  };
}`;

/** Notes each piece of sound that a page starts from now on. Gives a function that lists them. */
export async function listenTo(frame: Frame) {
  await frame.evaluate(`${NOTE_SOUND}; heard.length = 0`);
  return () => frame.evaluate(() => window.heard);
}

/** The same for pages that are still to open, in which the list is `window.heard`. */
export const listenToNewPages = ({ page }: Workbench) => page.addInitScript(NOTE_SOUND);
