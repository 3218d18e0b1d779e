// Real Praat, on a display of its own, driven as a person drives it. Needs Xvfb and xdotool.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { runPraat } from '../../client/src/timeline/praat-process';
import { openSound, praatFiles } from '../../client/src/timeline/praat-script';
import { applyEdits } from '../../server/src/base/span';
import { Annotation } from '../../server/src/corpus/annotation';
import { editsFromPraat } from '../../server/src/service/timeline/praat';
import { readAudioInfo, readSamples } from '../../server/src/signal/audio';
import { memorySource } from '../../server/src/signal/formats/bytes';
import { encodeWav } from '../../server/src/signal/wav';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

const PRAAT = process.env.PRAAT ?? 'praat';
const TEXT = `${grid({ words: ['0 1.0 "妈"', '1.0 2.50 "ma"', '2.50 4 ""'] })}! a comment\n`;
const SOUND = encodeWav(
  Float32Array.from({ length: 64000 }, (_, i) => (i % 80) / 160 - 0.25),
  16000,
);

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });
const xdotool = (...args) =>
  execFileSync('xdotool', args.map(String), { encoding: 'utf8', stdio: 'pipe' }).trim();
const windowNamed = (name) => until(() => xdotool('search', '--onlyvisible', '--name', name).split('\n')[0]);

let display;
let home: string;

beforeAll(async () => {
  display = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24']);
  vi.stubEnv('DISPLAY', `:${String((await once(display.stdout, 'data'))[0]).trim()}`);
});
afterAll(() => {
  display.kill();
  vi.unstubAllEnvs();
});
// Praat finds a running Praat through the home folder, so these tests never meet anyone else's.
beforeEach(() => {
  home = tempFolder({ 'it\'s "a".wav': SOUND, 'tmp/.keep': '', pids: '' });
  for (const name of ['HOME', 'XDG_CONFIG_HOME']) vi.stubEnv(name, home);
  vi.stubEnv('TMPDIR', join(home, 'tmp'));
});
afterEach(async () => {
  for (const pid of runningPraats()) process.kill(pid);
  await until(() => expect(() => xdotool('search', '--name', 'Praat')).toThrow());
});

const runningPraats = () =>
  readFileSync(join(home, 'pids'), 'utf8')
    .split('\n')
    .filter((pid) => pid && existsSync(`/proc/${pid}/cwd`))
    .map(Number);

/** A launcher that notes each Praat's process, with these lines before it and this after. */
function launcher(before = '', after = '') {
  const path = join(home, `praat-${readdirSync(home).length}`);
  const note = `[ "$1" = --version ] || echo $$ >>"$HOME/pids"`;
  writeFileSync(path, `#!/bin/sh\n${before}\n${note}\nexec "${PRAAT}" "$@" ${after}\n`, { mode: 0o755 });
  return path;
}

async function open(program: string, name = 'first') {
  const state = { text: TEXT, failures: [] };
  const sound = { path: join(home, 'it\'s "a".wav'), durationSec: 4 };
  await runPraat(program, praatFiles({ name, text: TEXT }, sound, { start: 1, end: 2.5 }), {
    folder: home,
    async take({ before, after }) {
      const saves = [before, after].map((save) => Buffer.from(save, 'base64'));
      const { edits } = editsFromPraat(Annotation.ofText('a.TextGrid', state.text, {}), ...saves);
      state.text = applyEdits(state.text, edits);
    },
    onFailure: (message) => state.failures.push(message),
  });
  return state;
}

async function typeIn(name: string, text: string) {
  const editor = await windowNamed(`TextGrid ${name}`);
  await windowNamed('Pause: Intona');
  xdotool('windowraise', editor, 'windowfocus', '--sync', editor);
  // GTK takes a click here, one on Save and another here for a triple click, which selects the label.
  xdotool('mousemove', '--window', editor, 400, 60, 'click', 1, 'key', 'End', 'type', text);
}

/** Praat makes its small window anew after each click. */
async function click(button: 'Stop' | 'Save') {
  const pause = await windowNamed('Pause: Intona');
  xdotool(
    'windowraise',
    pause,
    'mousemove',
    '--window',
    pause,
    button === 'Stop' ? 224 : 412,
    77,
    'click',
    1,
  );
  await until(() =>
    expect(xdotool('search', '--onlyvisible', '--name', '.').split('\n')).not.toContain(pause),
  );
}

async function startAnotherPraat() {
  spawn(launcher(), [], { stdio: 'ignore' });
  await windowNamed('Praat Objects');
}
const leftovers = () => readdirSync(join(home, 'tmp')).filter((name) => name.startsWith('intona'));

const typed = (label: string) => TEXT.replace('"ma"', `"${label}"`);

test('each save comes back as an edit of our own text, and Stop clears the copies away', async () => {
  const state = await open(launcher());
  await typeIn('first', 'li');
  await click('Save');
  await until(() => expect(state.text).toBe(typed('mali')));
  state.text = state.text.replace('妈', '马');
  await typeIn('first', '4');
  await click('Save');
  await until(() => expect(state.text).toBe(typed('mali4').replace('妈', '马')));
  await click('Stop');
  await until(() => expect(leftovers()).toEqual([]));
  expect(state.failures).toEqual([]);
});

test('beside a running Praat, the grid gets its own, whose crash is told of', async () => {
  await startAnotherPraat();
  const state = await open(launcher());
  await typeIn('first', 'li');
  await click('Save');
  await until(() => expect(state.text).toBe(typed('mali')));
  process.kill(runningPraats()[1], 'SIGKILL');
  await until(() => expect(state.failures).toEqual([expect.stringMatching(/SIGKILL.*since the last Save/s)]));
  await until(() => expect(leftovers()).toEqual([]));
});

test('without a terminal, as on Windows, a running Praat takes two grids and saves both', async () => {
  await startAnotherPraat();
  const first = await open(launcher('', '</dev/null'));
  await typeIn('first', 'li');
  const second = await open(launcher('', '</dev/null'), 'second');
  await typeIn('second', 'ma');
  await until(() => expect(runningPraats()).toHaveLength(1));
  await click('Save');
  await until(() => expect([first.text, second.text]).toEqual([typed('mali'), typed('mama')]));
  await click('Stop');
  await until(() => expect(leftovers()).toEqual([]));
});

test("Praat gets an MP3's sound where the grid has it", async () => {
  const path = resolve('test/fixtures/audio/stereo.mp3');
  const source = memorySource(readFileSync(path));
  const { durationSec, mp3 } = await readAudioInfo(source, 'original');
  const { samples } = await readSamples(source, { start: 0, end: durationSec }, 0, 'original');
  const places = [0.2, 0.35, 0.5, 0.65, 0.8].map((share) => Math.round(share * samples.length));
  const asking = places.map(
    (place) => `value = Get value at sample number: 1, ${place + 1}\nappendInfoLine: value`,
  );
  const script = [openSound({ path, durationSec, praatLagSec: mp3.praatLagSec }), ...asking].join('\n');
  const cwd = tempFolder({ 'sound.txt': path, 'ask.praat': script });
  const values = execFileSync(PRAAT, ['--run', 'ask.praat'], { cwd, encoding: 'utf8' }).trim().split('\n');
  expect(values.map(Number)).toEqual(places.map((place) => expect.closeTo(samples[place], 3)));
});

test('a Praat that says it is version 7 is told to trust our script', async () => {
  const seven = 'case $1 in --version) echo "Praat 7.0.01"; exit;; --FULL-TRUST) shift;; *) exit 1;; esac';
  const state = await open(launcher(seven));
  await windowNamed('Pause: Intona');
  expect(state.failures).toEqual([]);
});
