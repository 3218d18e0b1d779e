// Model files of version 1 know Mandarin alone, and match their features by position.
import { NO_GROUP } from '../classifier';
import { weightsOf } from '../combiner';
import { type FeatureNames, namesIn, withoutSources } from '../features';
import { GROUP_STRIDE, KEY_STRIDE } from './counts';

const TONES = ['1', '2', '3', '4', '5'];
const OLD_GROUP_STRIDE = 8;

const numbered = (name: string, count: number): string =>
  Array.from({ length: count }, (_, at) => name + at).join(' ');
/** From a list in which `shape*10` stands for `shape0` to `shape9`. */
const inOrder = (list: string): FeatureNames =>
  namesIn(list.replace(/(\w+)\*(\d+)/g, (_all, name, count) => numbered(name, Number(count))));

const NEIGHBOUR = 'isCutOff shape*6 initialShape*2 voicing*3 envelope*2 duration pitchBeyond';
const INPUTS = inOrder(`
  syllable: pitch height shape*10 slope*9 initialShape*3 voicing*6 initialVoicing*2 doubt*3 envelope*6
    loudness duration finalDuration fromStart toEnd;
  before: ${NEIGHBOUR}; after: ${NEIGHBOUR};
  syllable: onset*5; after: onset*5; syllable: hasNasalCoda`);
const COUNTS = 'share unseen afterNeighbour beforeNeighbour';
const WEIGHTS = namesIn(`
  bias: ${TONES.join(' ')};
  syllables: ${COUNTS} citation surface neutralFirst neutralLast;
  morphemes: ${COUNTS} listed inThisWord thirdToneSandhi chainedSandhi yiBuSandhi yiBuVariant reduplicated;
  sound: network cdm`);

interface Combined {
  readonly counts: { readonly entries: Float64Array };
  readonly listeners: readonly { network: unknown; cdm: unknown }[];
  readonly juries: readonly {
    combiners: { hasCharacter: boolean; hasSound: boolean; weights: Float32Array }[];
  }[];
}

export function fromVersion1({ kind, model }: { kind: string; model: Combined }): unknown {
  if (kind === 'plain') return { kind, model, language: 'mandarin' };
  const { counts, listeners, juries } = model;
  const entries = counts.entries.map(
    (entry) =>
      entry + Math.floor((entry % KEY_STRIDE) / OLD_GROUP_STRIDE) * (GROUP_STRIDE - OLD_GROUP_STRIDE),
  );
  const combiner = juries[0].combiners.map(({ hasCharacter, hasSound, weights }) =>
    withoutSources(weightsOf(WEIGHTS, weights), [hasCharacter ? '' : 'morphemes', hasSound ? '' : 'sound']),
  );
  const acoustic = listeners.map(({ network, cdm }) => ({
    cdm,
    contour: { features: INPUTS, networks: [network] },
  }));
  return {
    kind,
    model: {
      language: 'mandarin',
      tones: TONES,
      leftOut: NO_GROUP,
      counts: { ...counts, entries },
      acoustic,
      combiner,
    },
  };
}
