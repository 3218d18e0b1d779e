import type { Cancellation } from '../../base/cancel';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { Cursor } from '../../textgrid/locate';
import { scanGrids } from './scan';

const MAX_SYMBOLS = 200;
/** One long grid must not crowd out the rest of the corpus. */
const MAX_SYMBOLS_PER_GRID = 20;

/** Visits the tiers and labels that hold `query`, whatever their case; in each grid, whole matches first. */
export async function searchSymbols(
  corpus: Corpus,
  query: string,
  cancellation: Cancellation,
  visit: (annotation: Annotation, cursor: Cursor) => void,
): Promise<void> {
  const wanted = folded(query.trim());
  let room = MAX_SYMBOLS;
  const open = corpus.openPaths.filter((path) => !corpus.isMelody(path));
  await scanGrids(corpus, [...open, ...corpus.files.grid], cancellation, (annotation) => {
    for (const cursor of matchesIn(annotation, wanted).slice(0, room)) {
      visit(annotation, cursor);
      room--;
    }
    return room > 0 ? undefined : 'stop';
  });
}

function matchesIn({ grid }: Annotation, wanted: string): Cursor[] {
  const [whole, partial]: Cursor[][] = [[], []];
  const consider = (text: string, tier: Cursor['tier'], item?: number): void => {
    const candidate = folded(text);
    if (!candidate.includes(wanted) || text.trim() === '') return;
    const matches = candidate === wanted ? whole : partial;
    if (matches.length < MAX_SYMBOLS_PER_GRID) matches.push({ tier, item });
  };
  for (const tier of grid.tiers) consider(tier.name, tier);
  if (wanted === '') return partial;
  for (const tier of grid.tiers) tier.labels.forEach((label, item) => consider(label, tier, item));
  return [...whole, ...partial].slice(0, MAX_SYMBOLS_PER_GRID);
}

function folded(text: string): string {
  return text.toLowerCase().normalize();
}
