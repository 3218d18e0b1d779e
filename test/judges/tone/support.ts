import { lazy } from '../../../server/src/base/collections';
import { readPinyin } from '../../../server/src/languages/mandarin/pinyin';
import { synthesiseCorpus } from '../../../server/src/synthesis/example';
import { writeGrid } from '../../../server/src/textgrid/write';
import { grid } from '../../support/grids';
import { takeOf } from '../../support/takes';

/** A take of syllables of 0.2 s, such as `你:ni3 好:hao3`. A comma is a pause of 0.4 s, and a hyphen one of 0.1 s. */
export function spoken(script: string, config = {}) {
  const [words, phones]: string[][] = [[], []];
  let now = 0;
  const span = (sec: number) => `${now.toFixed(2)} ${(now + sec).toFixed(2)}`;
  const add = (label: string, sec: number) => {
    phones.push(`${span(sec)} "${label}"`);
    now += sec;
  };
  for (const token of script.split(' ')) {
    const pauseSec = { ',': 0.4, '-': 0.1 }[token];
    const [pinyin, character = ''] = token.split(':').reverse();
    words.push(`${span(pauseSec ?? 0.2)} "${character}"`);
    if (pauseSec) add('sil', pauseSec);
    else {
      const { initial, final, tone } = readPinyin(pinyin);
      if (initial) add(initial, 0.06);
      add(`${final}${tone || ''}`, initial ? 0.14 : 0.2);
    }
  }
  return takeOf(grid(script.includes(':') ? { words, phones } : { phones }), { config });
}

const files = lazy(() => synthesiseCorpus({ files: 50, seed: 5 }));

/** A synthetic file with its true F0, after some change to its text. */
export function syntheticTake(
  index: number,
  change = (text: string) => text,
  { withPitch = true, config = {} } = {},
) {
  const file = files()[index];
  const pitch = withPitch ? file.pitch() : undefined;
  return takeOf(change(writeGrid(file.grid(), 'long')), { path: `${index}.TextGrid`, pitch, config });
}

export const syntheticTakes = lazy(() => files().map((_file, index) => syntheticTake(index)));

/** Leaves a grid its `phones` tier alone. */
export function phonesOnly(text: string) {
  const [head, ...tiers] = text.split(/ {4}item \[\d+\]:\n/);
  return `${head.replace(/size = \d+/, 'size = 1')}    item [1]:\n${tiers.find((tier) => tier.includes('name = "phones"'))}`;
}
