import type { Config } from '../base/config';
import type { GridEvidence } from '../languages';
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
  const wordsOfText = (count: number): string[] =>
    first(count, main.phrases)
      .flatMap((text) => text.split(/\s+/, count))
      .slice(0, count);
  const labels = (count: number): GridEvidence['sample'] => ({
    words: main.words === undefined ? wordsOfText(count) : first(count, main.words),
    syllables: first(count, main.syllables),
    phones: first(count, main.phones),
  });
  return {
    sample: labels(FEW),
    many: () => ({ ...labels(MANY), tones: first(MANY, findToneTier(grid, main, config)) }),
  };
}
