import { lazy } from '../base/collections';
import { hashText, Random } from '../base/random';
import type { NewItem } from '../protocol/grid-change';
import type { PitchTrack } from '../signal/acoustics';
import type { GridData } from '../textgrid/grid';
import { type Controls, planControls } from './controls';
import { composeAccented, labelAccents, wrongAccent } from './intonation';
import { gridOf, labelScript } from './labels';
import { type Mistake, MISTAKES, type PlantedError } from './mistakes';
import { type Script, type Speaker, writeScript } from './script';
import { composeSentence, type SpokenSyllable } from './sentence';
import { renderVoice, SAMPLE_RATE, truePitch } from './voice';

export interface CorpusOptions {
  readonly files: number;
  readonly seed?: number;
  /** Files take the speakers in turn. The default is 2. */
  readonly speakers?: number;
  /** Sentences are added to each file until it is this long. By default a file is one sentence. */
  readonly minDurationSec?: number;
  /** Plants one label error in the first file and in every n-th after it. By default there are none. */
  readonly plantEvery?: number;
}

/** One synthetic recording. Nothing is computed until it is asked for, and sound is never kept. */
export interface SyntheticFile {
  /** Its path in the corpus, without an extension: "speaker-a/001". */
  readonly stem: string;
  readonly speaker: string;
  readonly sampleRate: number;
  grid(): GridData;
  /** The grid without its planted error. */
  trueGrid(): GridData;
  planted(): PlantedError | undefined;
  samples(): Float32Array;
  /** The F0 that the samples were made with. */
  pitch(): PitchTrack;
}

/** What is said in a corpus, by whom, and how it is labelled. */
interface Style<Tiers> {
  readonly compose: (random: Random) => SpokenSyllable[];
  readonly label: (script: Script) => Tiers;
  /** Files that get a mistake take these in turn. */
  readonly mistakes: readonly Mistake<Tiers>[];
  readonly speakerOf: (index: number) => Speaker;
  readonly firstNumber: number;
}

const VOICES = [
  { meanHz: 215, formantScale: 1.15, slowness: 1 },
  { meanHz: 125, formantScale: 1, slowness: 0.95 },
  { meanHz: 185, formantScale: 1.1, slowness: 0.92 },
  { meanHz: 105, formantScale: 0.96, slowness: 1.06 },
];

/**
 * Mandarin-like read speech, with the tiers words (characters), syllables (pinyin), phones, breaks (points, 1 to 4) and
 * prominence (S or 0). A file depends only on the options and its index, not on how many there are.
 */
export function synthesiseCorpus(options: CorpusOptions): SyntheticFile[] {
  const speakerOf = (index: number): Speaker => speakerAt(index % (options.speakers ?? 2));
  return synthesise(
    { compose: composeSentence, label: labelScript, mistakes: MISTAKES, speakerOf, firstNumber: 1 },
    options,
  );
}

/** English-like sentences by a third speaker, with the tiers words, syllables and accents. */
export function synthesiseAccents(options: Omit<CorpusOptions, 'speakers'>): SyntheticFile[] {
  const speakerOf = (): Speaker => speakerAt(2);
  return synthesise(
    { compose: composeAccented, label: labelAccents, mistakes: [wrongAccent], speakerOf, firstNumber: 101 },
    options,
  );
}

function synthesise<Tiers extends Record<string, NewItem[]>>(
  { compose, label, mistakes, speakerOf, firstNumber }: Style<Tiers>,
  options: CorpusOptions,
): SyntheticFile[] {
  const { plantEvery = 0 } = options;
  const digits = Math.max(3, String(options.files).length);
  return Array.from({ length: options.files }, (_, index) => {
    const speaker = speakerOf(index);
    const randomFor = (stage: string): Random =>
      new Random(hashText(`${options.seed ?? 1} ${index} ${stage}`));
    const script = lazy(() =>
      writeScript(speaker, compose, options.minDurationSec ?? 0, randomFor('script')),
    );
    const controls = (): Controls => planControls(script(), randomFor('controls'));
    const labelled = lazy(() => {
      const labels = label(script());
      const planted =
        index % plantEvery === 0
          ? mistakes[(index / plantEvery) % mistakes.length](labels, script())
          : undefined;
      return { planted, grid: gridOf(labels, script().durationSec) };
    });
    return {
      stem: `${speaker.name}/${String(index + firstNumber).padStart(digits, '0')}`,
      speaker: speaker.name,
      sampleRate: SAMPLE_RATE,
      grid: () => labelled().grid,
      trueGrid: () => gridOf(label(script()), script().durationSec),
      planted: () => labelled().planted,
      samples: () => renderVoice(controls(), script().durationSec, randomFor('noise')),
      pitch: () => truePitch(controls(), script().durationSec),
    };
  });
}

/** The recordings that `intona example` writes. */
export function exampleCorpus(): SyntheticFile[] {
  return [
    ...synthesiseCorpus({ files: 72, plantEvery: 9 }),
    ...synthesiseAccents({ files: 48, plantEvery: 25 }),
  ];
}

function speakerAt(index: number): Speaker {
  const name = `speaker-${index < 26 ? String.fromCharCode(97 + index) : index + 1}`;
  return { name, ...VOICES[index % VOICES.length] };
}
