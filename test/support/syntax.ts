import { readFileSync } from 'node:fs';
import { lazy } from '../../server/src/base/collections';
import { SyntaxTrees } from '../../server/src/service/editing/syntax-trees';

/** Takes tree-sitter's runtime from its package, so that these tests need no build. */
export const syntaxTrees = lazy(() =>
  SyntaxTrees.load({
    readAsset: (path) => readFileSync(path.replace(/^dist\//, 'node_modules/web-tree-sitter/')),
  }),
);

/** Where tree-sitter finds each tier's name and each item's values, in text order. */
export async function spansByTreeSitter(annotation) {
  const whole = { start: 0, end: annotation.text.length };
  return (await syntaxTrees()).withTree(annotation, [whole], async ({ rootNode }) => {
    const nodes = rootNode.descendantsOfType(['tier_name', 'time', 'label']);
    return { hasError: rootNode.hasError, spans: nodes.map((node) => `${node.startIndex}-${node.endIndex}`) };
  });
}

/** The same by the reader. */
export function spansByReader({ grid }) {
  const spans = [grid.startTimeSpan, grid.endTimeSpan];
  for (const tier of grid.tiers) {
    spans.push(tier.nameSpan, tier.startTimeSpan, tier.endTimeSpan);
    tier.labels.forEach((_, item) => {
      spans.push(tier.startSpan(item), tier.labelSpan(item));
      if (tier.kind === 'interval') spans.push(tier.endSpan(item));
    });
  }
  return {
    hasError: false,
    spans: spans.sort((a, b) => a.start - b.start).map(({ start, end }) => `${start}-${end}`),
  };
}
