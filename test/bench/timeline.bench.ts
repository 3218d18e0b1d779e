import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from 'playwright-core';
import { firstWhere, median, quantile } from '../../server/src/base/numbers';
import { Cancellation } from '../../server/src/base/cancel';
import { Random } from '../../server/src/base/random';
import { Annotation } from '../../server/src/corpus/annotation';
import { likelyOctaveErrors } from '../../server/src/melody/octave-errors';
import { tsne } from '../../server/src/models/map/tsne';
import { CHART_KINDS } from '../../server/src/protocol/charts';
import { frameTime } from '../../server/src/signal/acoustics';
import { analyseAudio } from '../../server/src/signal/analyse';
import { memorySource } from '../../server/src/signal/formats/bytes';
import { findSilences } from '../../server/src/signal/silences';
import { encodeWav } from '../../server/src/signal/wav';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';
import { folderWith } from '../editor/support/folders';
import { installInCodeServer } from '../editor/support/install';
import { CODE_SERVER } from '../editor/support/programs';
import {
  closeEditors,
  editableTimelineOf,
  listenTo,
  notePaints,
  timelineOf,
  type TimelinePage,
  uriOf,
} from '../editor/support/timeline';
import { until } from '../editor/support/wait';
import { openWorkbench, type Workbench } from '../editor/support/workbench';
import { corpusPath } from '../support/corpora';
import { referenceRecordings } from '../support/pitch-reference';
import { INTONA, measure, PYTHON, report, scratch, Unavailable, withCpuSec } from './measure';
import { descendantsClock } from './process-tree';

const RUNS = 3;
const spread = (ms: number[]) =>
  `median ${Math.round(median(ms))} ms, slowest ${Math.round(Math.max(...ms))} ms`;

function recordingWithNineTiers(name: string, minDurationSec: number) {
  const [file] = synthesiseCorpus({ files: 1, speakers: 1, minDurationSec });
  const { tiers, ...domain } = file.grid();
  const copies = tiers
    .slice(0, 9 - tiers.length)
    .map((tier, index) => ({ ...tier, name: `copy ${index + 1}` }));
  const text = writeGrid({ ...domain, tiers: [...tiers, ...copies] }, 'long');
  // VS Code keeps a text for some minutes, so each run opens a version of its own.
  const versions = Array.from({ length: RUNS }, (_, run) => [`${name}-v${run}.TextGrid`, text]);
  return {
    ...Object.fromEntries(versions),
    [`${name}.TextGrid`]: text,
    [`${name}.wav`]: encodeWav(file.samples(), file.sampleRate),
  };
}

/** From the command to the frame that shows tiers, waveform and spectrogram. */
async function open(workbench: Workbench, path: string, takePaints) {
  await closeEditors(workbench);
  const uri = await uriOf(workbench, path);
  await sleep(2000);
  const [cpuMs, samples] = [descendantsClock(), []];
  const sampler = setInterval(() => samples.push({ at: Date.now(), cpuMs: cpuMs() }), 40);
  await takePaints();
  const began = await workbench.evaluate((vscode, uri) => {
    const listener = vscode.workspace.onDidOpenTextDocument(() => {
      globalThis.textLoaded = Date.now();
      listener.dispose();
    });
    void vscode.commands.executeCommand('intona.openTimeline', { uri, start: 0, end: 0 });
    return Date.now();
  }, uri);
  // Polling the frames would slow what is being timed.
  await sleep(5000);
  const timeline = await editableTimelineOf(workbench, path, 9);
  const paints = await takePaints();
  const [painted, editable] = ['first paint', 'editable'].map(
    (mark) => paints.find(({ name }) => name === mark).at,
  );
  clearInterval(sampler);
  const loaded = await workbench.evaluate(() => globalThis.textLoaded);
  const cpuUntil = (time: number) => samples.find(({ at }) => at >= time)?.cpuMs ?? cpuMs();
  return {
    timeline,
    paintMs: painted - began,
    editableMs: Math.max(painted, editable) - began,
    editableCpuMs: cpuUntil(Math.max(painted, editable)),
    cpuMs: cpuUntil(painted),
    loadMs: loaded - began,
  };
}

/** Turns the wheel for 240 frames, a screen in 60, into sound that has not been fetched yet. */
async function pan(frame: Frame) {
  const cpuMs = descendantsClock();
  const gaps: number[] = await frame.evaluate(`(async () => {
    const rows = document.querySelector('.rows');
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); gaps.length < 240; ) {
      const now = await new Promise(requestAnimationFrame);
      rows.dispatchEvent(new WheelEvent('wheel', { deltaX: rows.clientWidth / 60 }));
      gaps.push(now - last);
      last = now;
    }
    return gaps;
  })()`);
  const perSecond = (1000 * gaps.length) / gaps.reduce((total, gap) => total + gap);
  return `${perSecond.toFixed(1)} frames a second, 95% within ${Math.round(quantile(gaps, 0.95))} ms; ${(cpuMs() / gaps.length).toFixed(1)} ms of CPU a frame`;
}

async function timeSound(workbench: Workbench, frame: Frame, start: (run: number) => Promise<number>) {
  const delays: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const heard = await listenTo(frame);
    const began = await start(run);
    await sleep(300);
    delays.push((await until('sound', async () => (await heard())[0])).at - began);
    await workbench.run('intona.stop');
  }
  return spread(delays);
}

/** Adds a boundary with Enter, and waits until the status line counts one more interval. */
async function timeEdits({ page }: Workbench, timeline: TimelinePage) {
  const { start } = await timeline.view();
  const delays: number[] = [];
  await timeline.click(start + 0.5, 0);
  for (let run = 0; run < RUNS; run++) {
    await timeline.click(start + 1.0137 + run, 'waveform');
    await sleep(2000);
    await timeline.frame.evaluate(`window.edited = new Promise((resolve) => {
      addEventListener('keydown', ({ timeStamp }) => {
        const status = document.querySelector('.status [role=status]');
        new MutationObserver(() => resolve(performance.now() - timeStamp)).observe(status, { childList: true });
      }, { once: true, capture: true });
    }), 0`);
    await page.keyboard.press('Enter');
    delays.push(await timeline.frame.evaluate('window.edited'));
  }
  return spread(delays);
}

export async function inTheEditor() {
  if (!CODE_SERVER) throw new Unavailable('code-server is not on PATH');
  installInCodeServer();
  const workbench = await openWorkbench(
    folderWith({ ...recordingWithNineTiers('hour', 3600), ...recordingWithNineTiers('minute', 60) }),
    { settings: { 'intona.analyseAudio': false } },
  );
  const { page } = workbench;
  try {
    const takePaints = await notePaints(workbench);
    report('load average, which wall times depend on', loadavg()[0].toFixed(1));
    await workbench.run('workbench.action.closeSidebar');
    await until('the server', () =>
      workbench.evaluate(({ extensions }) => extensions.getExtension('intona.intona').isActive),
    );
    // Tracks F0, so that it does not compete with what is timed.
    const { timeline: first, paintMs } = await open(workbench, 'hour.TextGrid', takePaints);
    report('hour: first paint of the session, with a cold cache', `${Math.round(paintMs)} ms`);
    await first.frame.locator('.letters_marks text').first().waitFor({ state: 'attached', timeout: 300_000 });

    for (const name of ['hour', 'minute']) {
      const opened = [];
      for (let run = 0; run < RUNS; run++)
        opened.push(await open(workbench, `${name}-v${run}.TextGrid`, takePaints));
      const path = `${name}-v${RUNS - 1}.TextGrid`;
      report(`${name}: first paint`, spread(opened.map(({ paintMs }) => paintMs)));
      report(`${name}: CPU of every process until then`, spread(opened.map(({ cpuMs }) => cpuMs)));
      report(`${name}: until VS Code has loaded the text`, spread(opened.map(({ loadMs }) => loadMs)));
      report(`${name}: until it can be edited`, spread(opened.map(({ editableMs }) => editableMs)));
      report(`${name}: CPU until then`, spread(opened.map(({ editableCpuMs }) => editableCpuMs)));
      const { timeline } = opened.at(-1);
      const { frame } = timeline;
      await frame.locator('.letters_marks text').first().waitFor({ state: 'attached' });
      await sleep(3000);
      report(`${name}: panning a 10 s view`, await pan(frame));

      const { start } = await timeline.view();
      const onTab = await timeSound(workbench, frame, async (run) => {
        await timeline.click(start + 1 + run, 'waveform');
        await sleep(300);
        const began = Date.now();
        await page.keyboard.press('Tab');
        return began;
      });
      report(`${name}: from Tab to sound`, onTab);
      const uri = await uriOf(workbench, path);
      const onCommand = await timeSound(workbench, frame, (run) =>
        workbench.evaluate(
          (vscode, place) => (void vscode.commands.executeCommand('intona.play', place), Date.now()),
          { uri, start: 50 + run, end: 58 },
        ),
      );
      report(`${name}: from the Play command to sound`, onCommand);

      report(`${name}: from a key to the edited grid on show`, await timeEdits(workbench, timeline));

      if (name !== 'hour') continue;
      for (let times = 0; times < 5; times++) await page.keyboard.press('Control+O');
      await timelineOf(workbench, path, 9);
      report('hour: panning a 320 s view', await pan(frame));
    }
  } finally {
    await workbench.close();
  }
}

const untilIdle = () =>
  until(
    'the work of the last edit to end',
    async () => {
      const cpuMs = descendantsClock();
      await sleep(1000);
      return cpuMs() < 60;
    },
    200_000,
  );

/** With the recording's models trained: from the command, at the start of the longest tier, until the text has changed. */
export async function splitAndMergeInTheText() {
  if (!CODE_SERVER) throw new Unavailable('code-server is not on PATH');
  installInCodeServer();
  const [file] = synthesiseCorpus({ files: 1, minDurationSec: 4550 });
  const text = writeGrid(file.grid(), 'long');
  const wav = encodeWav(file.samples(), file.sampleRate);
  const workbench = await openWorkbench(folderWith({ 'long.TextGrid': text, 'long.wav': wav }));
  try {
    report(
      'size, and load average',
      `${(Buffer.byteLength(text) / 1e6).toFixed(1)} MB, ${loadavg()[0].toFixed(1)}`,
    );
    await workbench.open('long.TextGrid', '"sil"');
    await until('the server', () =>
      workbench.evaluate(({ extensions }) => extensions.getExtension('intona.intona').isActive),
    );
    await workbench.run('intona.retrain');
    const delays = { splitInterval: [], mergeWithPrevious: [] };
    for (let run = 0; run < 5; run++) {
      for (const [command, ms] of Object.entries(delays)) {
        // The merge comes while the split is still being judged.
        await (command === 'splitInterval' ? untilIdle() : sleep(400));
        const cpuMs = descendantsClock();
        const timed = await workbench.evaluate(async ({ commands, workspace }, command) => {
          const began = Date.now();
          const when = (event) =>
            new Promise((resolve) => {
              const listener = event(() => (listener.dispose(), resolve(Date.now() - began)));
            });
          const changed = when(workspace.onDidChangeTextDocument);
          await commands.executeCommand(`intona.${command}`, {});
          return { changed: await changed, done: Date.now() - began };
        }, command);
        ms.push({ ...timed, cpu: cpuMs() });
      }
    }
    for (const [command, ms] of Object.entries(delays)) {
      report(`${command}: until the text has changed`, spread(ms.map(({ changed }) => changed)));
      report(`${command}: until the command has ended`, spread(ms.map(({ done }) => done)));
      report(`${command}: CPU of every process until then`, spread(ms.map(({ cpu }) => cpu)));
    }
    await workbench.run('intona.splitInterval', {});
    await until('the numbers', async () =>
      (await workbench.rules('long.TextGrid')).includes('wrong-numbering'),
    );
    await untilIdle();
    const [renumberMs, undoMs] = await workbench.evaluate(
      async ({ commands, languages, window, workspace }) => {
        const { uri } = window.activeTextEditor.document;
        const { range } = languages.getDiagnostics(uri).find(({ code }) => code.value === 'wrong-numbering');
        const began = Date.now();
        const actions = await commands.executeCommand(
          'vscode.executeCodeActionProvider',
          uri,
          range,
          'quickfix',
        );
        await workspace.applyEdit(actions.find(({ title }) => title === 'Renumber').edit);
        const applied = Date.now();
        await commands.executeCommand('undo');
        return [applied - began, Date.now() - applied];
      },
    );
    report('the Renumber quick fix, and its undo', `${renumberMs} ms, ${undoMs} ms`);
  } finally {
    await workbench.close();
  }
}

const analysed = (path: string) =>
  analyseAudio(memorySource(readFileSync(path)), { withCepstra: false, pitch: {} }, new Cancellation());

/** A proposal is right if its correction brings most of its frames within 20% of the laryngograph's F0. */
export async function likelyOctaveErrorsAgainstLaryngographs() {
  const count = { right: 0, wrong: 0, unvoiced: 0, frames: 0, framesFound: 0 };
  for (const { path, reference } of [...referenceRecordings().values()].flat()) {
    const { pitch } = await analysed(path);
    const ratios = pitch.hz.map((hz, frame) => {
      const near =
        reference[firstWhere(reference.length, (at) => reference[at].time >= frameTime(frame) - 0.005)];
      return near?.hz > 0 ? near.hz / hz : NaN;
    });
    const isOff = (ratio: number, factor: number) => Math.abs(ratio / factor - 1) < 0.2;
    count.frames += ratios.filter((ratio) => isOff(ratio, 2) || isOff(ratio, 0.5)).length;
    for (const { from, to, isTooHigh } of likelyOctaveErrors(pitch)) {
      const known = ratios.subarray(from, to).filter(Number.isFinite);
      const mended = known.filter((ratio) => isOff(ratio, isTooHigh ? 0.5 : 2)).length;
      count[known.length === 0 ? 'unvoiced' : mended > known.length / 2 ? 'right' : 'wrong']++;
      count.framesFound += mended;
    }
  }
  report(
    'proposals',
    `${count.right} right, ${count.wrong} wrong, ${count.unvoiced} where the reference is unvoiced`,
  );
  report('frames an octave off', `${count.framesFound} found of ${count.frames}`);
}

/** Against the edges of the pauses on the phone tier: those at a file's ends, and those of 0.25 s or more. */
export async function silencesAgainstLabels() {
  for (const name of ['mandarin-50', 'english-read']) {
    const [errors, surplus] = [[], []];
    const recordings = readdirSync(corpusPath(name), { recursive: true }).filter((file) =>
      /\.(wav|flac)$/.test(file),
    );
    for (const path of recordings
      .sort()
      .slice(0, 50)
      .map((file) => corpusPath(name, file))) {
      const text = readGridFile(readFileSync(path.replace(/\w+$/, 'TextGrid'))).grid.text;
      const spoken = Annotation.ofText('a.TextGrid', text, {}).speeches[0].phones.filter(
        ({ kind }) => kind !== 'pause',
      );
      const edges = spoken.flatMap(({ start, end }, at) => [
        ...(start - (spoken[at - 1]?.end ?? -1) >= 0.25 ? [start] : []),
        ...((spoken[at + 1]?.start ?? Infinity) - end >= 0.25 ? [end] : []),
      ]);
      const sound = await analysed(path);
      const cuts = findSilences(sound, 0.25)
        .flatMap(({ start, end }) => [start, end])
        .filter((sec) => sec > 0 && sec < sound.info.durationSec);
      const distance = (sec: number, others: number[]) =>
        Math.min(...others.map((other) => Math.abs(other - sec)));
      errors.push(...edges.map((sec) => distance(sec, cuts)));
      surplus.push(...cuts.filter((sec) => distance(sec, edges) > 0.15));
    }
    const near = errors.filter((sec) => sec <= 0.1).length;
    report(
      name,
      `${near} of ${errors.length} edges within 100 ms, median ${Math.round(1000 * median(errors))} ms; ${surplus.length} other cuts`,
    );
  }
}

export function plotCommand() {
  for (const corpus of ['mandarin-50', 'mandarin-tones']) {
    for (const chart of CHART_KINDS) {
      const command = [...INTONA, 'plot', chart, corpusPath(corpus), '--out', `${scratch()}/chart.svg`];
      const env = { INTONA_CACHE_DIR: scratch() };
      const [cold, warm] = [measure(command, { env }), measure(command, { env })];
      report(
        `plot ${chart} ${corpus}`,
        `${cold.cpuSec.toFixed(1)} s CPU, ${Math.round(cold.peakMb)} MB; cached ${warm.cpuSec.toFixed(1)} s`,
      );
    }
  }
}

const SCIKIT_LEARN = `import sys, time, numpy
from sklearn.manifold import TSNE, trustworthiness
vectors = numpy.fromfile(sys.argv[1], 'float32').reshape(-1, 64)
began = time.process_time()
theirs = TSNE(random_state=0).fit_transform(vectors)
print(time.process_time() - began)
for places in (numpy.fromfile(sys.argv[2]).reshape(-1, 2), theirs): print(trustworthiness(vectors, places, n_neighbors=10))`;

/** Smooth random curves, which fill their space as contours do. Trustworthiness says how well neighbours are kept. */
export function mapAgainstScikitLearn() {
  const random = new Random(1);
  const vectors = Array.from({ length: 5000 }, () => {
    const weights = [1, 2, 3, 4, 5, 6].map((wave) => random.normal(0, 1 / wave));
    return Float32Array.from({ length: 64 }, (_, at) =>
      weights.reduce((total, weight, wave) => total + weight * Math.cos(((wave + 1) * Math.PI * at) / 63), 0),
    );
  });
  const [places, ownSec] = withCpuSec(() => tsne(vectors, new Cancellation()));
  const files = [`${scratch()}/vectors`, `${scratch()}/places`];
  writeFileSync(files[0], Float32Array.from(vectors.flatMap((vector) => [...vector])));
  writeFileSync(files[1], places);
  const { stdout } = measure([PYTHON, '-c', SCIKIT_LEARN, ...files], { env: { OMP_NUM_THREADS: '1' } });
  const [theirSec, ownTrust, theirTrust] = stdout.trim().split('\n').map(Number);
  report('t-SNE of 5,000 curves', `${ownSec.toFixed(1)} s CPU, trustworthiness ${ownTrust.toFixed(4)}`);
  report(
    'scikit-learn',
    `${theirSec.toFixed(1)} s CPU (${(theirSec / ownSec).toFixed(1)}x), trustworthiness ${theirTrust.toFixed(4)}`,
  );
}
