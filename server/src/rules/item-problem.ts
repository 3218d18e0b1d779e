import { distance } from 'fastest-levenshtein';
import { derived } from '../base/collections';
import type { GridChange } from '../protocol/grid-change';
import type { Tier } from '../textgrid/grid';
import { mention } from '../textgrid/spelling';
import type { Fix, Problem } from './rule';

/** A tier with more items than this mostly repeats its labels. */
const MANY_ITEMS = 500;
const distinctLabels = derived(({ labels }: Tier) => [...new Set(labels)]);

/** The items whose labels pass a test, with those labels. Where none does, a long tier costs only its distinct labels. */
export function labelsWhere(tier: Tier, test: (label: string) => boolean): [item: number, label: string][] {
  const { labels } = tier;
  if (!(labels.length > MANY_ITEMS ? distinctLabels(tier) : labels).some(test)) return [];
  return [...labels.entries()].filter(([, label]) => test(label));
}

/** A problem that sits on an item's label. */
export function atLabel(tier: Tier, item: number, message: string): Problem {
  return { span: tier.labelSpan(item), message, tier, start: tier.starts[item], end: tier.ends[item] };
}

/** A problem that sits on a tier's name. */
export function atName(tier: Tier, message: string): Problem {
  return { span: tier.nameSpan, message, tier };
}

export function unsafeFix(title: string, ...changes: GridChange[]): Fix {
  return { title, isSafe: false, changes };
}

export function relabel(tier: Tier, item: number, label: string, title = `Change to ${mention(label)}`): Fix {
  return unsafeFix(title, { kind: 'setLabel', tier: tier.index, item, label });
}

/** An illegal label, with the nearest legal ones as suggestions. */
export function illegalLabel(tier: Tier, item: number, fault: string, legal: Iterable<string>): Problem {
  const nearest = nearestLabels(tier.labels[item].trim(), legal);
  const advice = nearest.length > 0 ? `; did you mean ${nearest.map(mention).join(' or ')}?` : '';
  return {
    ...atLabel(tier, item, `${mention(tier.labels[item])} ${fault}${advice}`),
    label: tier.labels[item],
    fixes: () => nearest.map((label) => ({ ...relabel(tier, item, label), isOffer: nearest.length > 1 })),
  };
}

const MOST_SUGGESTIONS = 3;

function nearestLabels(label: string, legal: Iterable<string>): string[] {
  const folded = label.normalize('NFKC').toLowerCase();
  let nearest: string[] = [];
  let least = label.length > 3 ? 2 : 1;
  for (const candidate of legal) {
    if (Math.abs(candidate.length - folded.length) > least) continue;
    const edits = distance(folded, candidate.toLowerCase());
    if (edits < least) [least, nearest] = [edits, []];
    if (edits === least) nearest.push(candidate);
  }
  return nearest.length > MOST_SUGGESTIONS ? [] : nearest;
}
