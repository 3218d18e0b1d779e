// Transcripts that are altered before they are aligned, as real mistakes are.
import { join } from 'node:path';
import { Random } from '../../server/src/base/random';
import { gridsIn, spokenIn, stripToTranscripts } from './real-alignment';

export const MISTAKES = ['wrong', 'missing', 'extra'] as const;

/** Makes one mistake in every eighth transcript, in a word of at least three phones. */
export function plantWrongWords(from: string, to: string, seed = 1) {
  const random = new Random(seed);
  const names = gridsIn(from);
  const isLong = (word: string) => word.split('_').length > 3;
  const seen: string[] = [];
  const planted: { name: string; kind: (typeof MISTAKES)[number]; at: number }[] = [];
  const dictionary = stripToTranscripts(from, to, names, (words, name) => {
    const places = [...words.keys()].filter((at) => isLong(words[at]));
    const others = seen.filter((word) => !words.includes(word));
    seen.push(...words.filter(isLong));
    if (names.indexOf(name) % 8 !== 7 || places.length < 2 || others.length === 0) return words;
    const [kind, at] = [MISTAKES[planted.length % 3], random.pick(places)];
    planted.push({ name, kind, at });
    return words.toSpliced(
      at,
      Number(kind !== 'extra'),
      ...(kind === 'missing' ? [] : [random.pick(others)]),
    );
  });
  return { dictionary, planted };
}

/** Where each mistake lies: the word as it was aligned or, for a missing one, where it is spoken. */
export function placesOf(
  planted: ReturnType<typeof plantWrongWords>['planted'],
  from: string,
  aligned: string,
) {
  return planted.map((mistake) => ({
    ...mistake,
    ...spokenIn(join(mistake.kind === 'missing' ? from : aligned, mistake.name), /^word/i)[mistake.at],
  }));
}

export function isOn(flag, { name, start, end }: ReturnType<typeof placesOf>[number]) {
  return flag.file.endsWith(name) && flag.start < end - 0.001 && flag.end > start + 0.001;
}
