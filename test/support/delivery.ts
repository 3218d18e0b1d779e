import { basename } from 'node:path';
import { encodeWav } from '../../server/src/signal/wav';
import type { SyntheticFile } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';

export const PROSODY_TEXT = 'ProsodyLabeling/000001-010000.txt';

/** A vendor's `.interval` file with these phones, each 100 ms long. */
export function phoneFile(id: string, phones: string) {
  const labels = ['sil', ...phones.split(' '), 'sil'];
  const edges = [...labels, ''].map((_, index) => index / 10);
  const extent = { start: 0, end: edges.at(-1) };
  const tier = { kind: 'interval', name: `${id}.interval`, ...extent, labels };
  return writeGrid(
    { ...extent, tiers: [{ ...tier, starts: edges.slice(0, -1), ends: edges.slice(1) }] },
    'short',
  );
}

/** The files of a delivery, for `tempFolder`, from rows of sentence, pinyin and phones. Ids count from 000001. */
export function delivery(rows: [string, string, string?][]) {
  const idOf = (index: number) => String(index + 1).padStart(6, '0');
  return {
    [PROSODY_TEXT]: rows
      .map(([text, pinyin], index) => `${idOf(index)}\t${text}\r\n\t${pinyin}\r\n`)
      .join(''),
    ...Object.fromEntries(
      rows.flatMap(([, , phones], index) =>
        phones ? [[`PhoneLabeling/${idOf(index)}.interval`, phoneFile(idOf(index), phones)]] : [],
      ),
    ),
  };
}

/** Synthetic speech in a vendor's layout, with its planted errors. */
export function synthesisedDelivery(corpus: SyntheticFile[]) {
  const files = { [PROSODY_TEXT]: '' };
  for (const file of corpus) {
    const [id, grid] = [basename(file.stem), file.grid()];
    const tier = (name: string) => grid.tiers.find((each) => each.name === name);
    const [words, syllables, breaks] = ['words', 'syllables', 'breaks'].map(tier);
    const characters = words.labels.join('').match(/\p{Script=Han}/gu);
    const spoken = [...syllables.labels.keys()].filter((item) =>
      /^(?!sp)[a-z]+\d$/.test(syllables.labels[item]),
    );
    const text = spoken.map((item, index) => {
      const level = breaks.labels[Array.from(breaks.starts).indexOf(syllables.ends[item])];
      return characters[index] + (level ? `#${level}` : '');
    });
    files[PROSODY_TEXT] +=
      `${id}\t${text.join('')}\r\n\t${spoken.map((item) => syllables.labels[item]).join(' ')}\r\n`;
    files[`PhoneLabeling/${id}.interval`] = writeGrid(
      { ...grid, tiers: [{ ...tier('phones'), name: `${id}.interval` }] },
      'short',
    );
    files[`Wave/${id}.wav`] = encodeWav(file.samples(), file.sampleRate);
  }
  return files;
}
