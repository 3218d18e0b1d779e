import { escapeMarkdown } from '../../base/markdown';
import type { Annotation } from '../../corpus/annotation';
import { trigraphsIn, withoutTrigraphs } from '../../rules/labels/trigraphs';
import { breakMeaning, DIALECT_NAMES, FULL_EDGES, parseTones } from '../../rules/profiles/tobi/labels';
import { dialectOf } from '../../rules/profiles/tobi/transcription';
import type { Tier } from '../../textgrid/grid';
import { displayName } from './outline';

const MOST_TRIGRAPHS_LISTED = 8;

/** Markdown that explains a label's ToBI symbols and trigraphs; undefined if it has none. */
export function explainLabel(annotation: Annotation, tier: Tier, item: number): string | undefined {
  const label = tier.labels[item];
  return [...explainTobi(annotation, tier, label), ...explainTrigraphs(label)].join('\n\n') || undefined;
}

function explainTobi({ layout }: Annotation, tier: Tier, label: string): string[] {
  const dialect = dialectOf(layout);
  if (!dialect) return [];
  const line = (symbol: string, meaning: string): string =>
    `**${escapeMarkdown(symbol)}** (${DIALECT_NAMES[dialect]}): ${escapeMarkdown(meaning)}`;

  if (layout.tiers[tier.index].role === 'breaks') {
    const meaning = breakMeaning(label, dialect);
    return meaning ? [line(`Break ${label.trim()}`, meaning)] : [];
  }
  if (layout.tiers[tier.index].role !== 'tones') return [];
  const tones = parseTones(label, dialect) ?? [];
  const edge = tones
    .filter(({ kind }) => kind === 'phrase' || kind === 'boundary')
    .map(({ text }) => text)
    .join('');
  return [
    ...(Object.hasOwn(FULL_EDGES, edge) ? [line(edge, FULL_EDGES[edge])] : []),
    ...tones.map(({ text, meaning }) => line(text, meaning)),
  ];
}

function explainTrigraphs(label: string): string[] {
  const characters = new Map(trigraphsIn(label).map(({ text, character }) => [text, character]));
  if (characters.size === 0) return [];
  const list = [...characters].slice(0, MOST_TRIGRAPHS_LISTED).map(([text, character]) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    // A combining mark is shown on a dotted circle.
    const shown = /^\p{M}/u.test(character) ? `◌${character}` : character;
    return `${escapeMarkdown(text)} is ${escapeMarkdown(shown)} (U+${code})`;
  });
  const drawn = escapeMarkdown(displayName(withoutTrigraphs(label)));
  return [`Praat draws this as **${drawn}**: the trigraph ${list.join(', ')}`];
}
