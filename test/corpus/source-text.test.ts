import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { SourceText } from '../../server/src/corpus/source-text';

test("positions are those of the LSP library's documents, whatever the line ends", () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '普', '\n', '\r'), maxLength: 12 });
  const number = fc.integer({ min: -1, max: 13 });
  fc.assert(
    fc.property(texts, number, number, (text, line, character) => {
      const [ours, theirs] = [new SourceText('a', text), TextDocument.create('a', '', 0, text)];
      expect(ours.positionAt(character)).toEqual(theirs.positionAt(character));
      expect(ours.offsetAt({ line, character })).toBe(theirs.offsetAt({ line, character }));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
