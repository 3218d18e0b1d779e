import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { applyChanges } from '../../server/src/lsp/apply-changes';

test('many changes at once give what they give one by one, in any order', () => {
  const text = 'one two\nthree\n\nfour five six\n'.repeat(4);
  const offsets = fc.array(fc.nat(text.length), { minLength: 20, maxLength: 40 });
  fc.assert(
    fc.property(offsets, fc.constantFrom('', 'x', 'a\nb'), fc.boolean(), (all, typed, isSorted) => {
      const [ours, theirs] = [0, 1].map(() => TextDocument.create('a', '', 1, text));
      const positions = (isSorted ? all.toSorted((a, b) => b - a) : all).map((at) => ours.positionAt(at));
      const changes = positions.flatMap((start, at) =>
        at % 2 === 1 ? [{ range: { start, end: positions[at - 1] }, text: typed && typed + at }] : [],
      );
      applyChanges(ours, changes, 2);
      expect([ours.getText(), ours.version]).toEqual([TextDocument.update(theirs, changes, 2).getText(), 2]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
