import type { Config } from '../base/config';
import type { GridEvidence } from '../languages';
import type { SpokenLabels } from '../languages/language';
import type { GridData } from '../textgrid/grid';
import { isNoise } from './labels';
import type { Layout } from './speech';
import { findToneTier } from './tones';

/** Enough labels of a tier to tell its language, and to hold each of its tones. */
const [FEW, MANY] = [64, 3000];

/** What a grid's labels say of its language. The speaker who says most stands for the grid. */
export function languageEvidence(
  grid: GridData,
  { roles, isPause }: Pick<Layout, 'roles' | 'isPause'>,
  config: Config,
): GridEvidence {
  const sizeOf = (tier = -1): number => grid.tiers[tier]?.labels.length ?? 0;
  const main = roles.reduce((best, next) =>
    sizeOf(next.phones ?? next.words) > sizeOf(best.phones ?? best.words) ? next : best,
  );
  const first = (count: number, tier = -1): string[] => {
    const spoken: string[] = [];
    for (const label of grid.tiers[tier]?.labels ?? []) {
      if (!isPause(label) && !isNoise(label) && spoken.push(label.trim()) === count) break;
    }
    return spoken;
  };
  const words = (count: number): string[] =>
    main.words === undefined
      ? first(count, main.phrases)
          .flatMap((text) => text.split(/\s+/, count))
          .slice(0, count)
      : first(count, main.words);
  return {
    sample: new Sample(first(FEW, main.syllables), first(FEW, main.phones), () => words(FEW)),
    many: () => ({
      words: words(MANY),
      syllables: first(MANY, main.syllables),
      phones: first(MANY, main.phones),
      tones: first(MANY, findToneTier(grid, main, config)),
    }),
  };
}

/** Words are the dearest to read, as they seldom recur, and syllables or phones often settle the language. */
class Sample implements SpokenLabels {
  private foundWords?: readonly string[];

  constructor(
    readonly syllables: readonly string[],
    readonly phones: readonly string[],
    private readonly findWords: () => string[],
  ) {}

  get words(): readonly string[] {
    return (this.foundWords ??= this.findWords());
  }
}
