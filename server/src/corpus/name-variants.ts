import { getOrAdd } from '../base/collections';

const MOST_AFFIXES = 2;
const MOST_NAMESAKES = 50;
const TOKEN = /[^-_. ()]+/g;
/** What tools and annotators add to a name. Where both names have an affix, both must be such words. */
const USUAL_AFFIX =
  /^(?:checked|corr(?:ected)?|edit(?:ed)?|final|man(?:ual)?|auto|p?align(?:ed)?|mfa|maus|fave|merged?|ann(?:ot\w*)?|copy|v\d+|mono|mic\d?|\d+k(?:hz)?|norm\w*|orig\w*|audio|wav|pitch|f0|tokens?|phon|syll|salign)$/;
/** The same sound from another microphone, at another rate or in another format: `x_mic2`, `x_16k`, `x.WAV.wav`. */
const COPY_AFFIXES = /(?:[-_.](?:mic\d?|\d+k(?:hz)?|wav))+$/i;

interface Variant {
  readonly core: string;
  readonly affixes: readonly string[];
}

/** Finds names that differ from another only in letter case, or by a prefix or suffix: `PF_x`, `x-checked`. */
export class NameIndex {
  private readonly byCore = new Map<string, (Variant & { path: string })[]>();

  add(stem: string, path: string): void {
    for (const variant of variantsOf(stem))
      getOrAdd(this.byCore, variant.core, () => []).push({ ...variant, path });
  }

  /** The nearest matches that pass. Several mean that the name is ambiguous. */
  find(stem: string, accepts: (path: string, isWholeName: boolean) => boolean): string[] {
    if (this.byCore.size === 0) return [];
    let nearest = new Set<string>();
    let least = Infinity;
    for (const own of variantsOf(stem)) {
      const others = this.byCore.get(own.core) ?? [];
      // A core that many names share, such as a speaker's id, names none of them.
      if (others.length > MOST_NAMESAKES) continue;
      for (const { path, affixes } of others) {
        // `take_1` and `take_2` are two recordings.
        if (affixes.length > 0 && own.affixes.length > 0 && !areUsual([...own.affixes, ...affixes])) continue;
        const distance = own.affixes.length + affixes.length;
        if (distance > least || !accepts(path, affixes.length === 0)) continue;
        if (distance < least) [least, nearest] = [distance, new Set()];
        nearest.add(path);
      }
    }
    return [...nearest];
  }
}

function areUsual(affixes: readonly string[]): boolean {
  return affixes.every((affix) => USUAL_AFFIX.test(affix));
}

function variantsOf(stem: string): Variant[] {
  const tokens = stem.normalize().toLowerCase().match(TOKEN) ?? [];
  const variants: Variant[] = [];
  for (let before = 0; before <= MOST_AFFIXES; before++) {
    for (let after = 0; before + after <= MOST_AFFIXES && before + after < tokens.length; after++) {
      const end = tokens.length - after;
      const affixes = [...tokens.slice(0, before), ...tokens.slice(end)];
      variants.push({ core: tokens.slice(before, end).join(' '), affixes });
    }
  }
  return variants;
}

export function withoutCopyAffixes(stem: string): string {
  return stem.replace(COPY_AFFIXES, '');
}

/** `x` for `x-checked` or SPPAS's `x-palign`. */
export function withoutUsualSuffix(stem: string): string {
  return stem.replace(/(?<=.)[-_. ]([^-_. ]+)$/, (whole, word: string) =>
    areUsual([word.toLowerCase()]) ? '' : whole,
  );
}
