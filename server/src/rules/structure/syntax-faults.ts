import { malformedNumber } from './malformed-number';
import { syntaxRule } from './syntax-rule';

/** The reader finds these faults and their repairs, so most need no check of their own. */
export const syntaxRules = [
  syntaxRule('header', {
    id: 'bad-header',
    why: 'Praat knows a TextGrid by its first two lines alone. A blank line or a comment above them, or a misspelt class, and it refuses the file.',
    fix: 'Moves, mends or adds the header.',
  }),
  syntaxRule('tiers-flag', {
    id: 'bad-tiers-flag',
    why: "`<exists>` must follow the grid's end time. Praat refuses any other spelling, and crashes on `<absent>`.",
    fix: 'Writes `<exists>`, with a count of 0 if there are no tiers.',
  }),
  syntaxRule('tier-class', {
    id: 'unknown-tier-class',
    why: 'Praat refuses a grid with a tier class other than `IntervalTier` or `TextTier`, such as `PointTier`.',
    fix: 'Writes the class that was meant.',
  }),
  syntaxRule('tier-count', {
    id: 'wrong-tier-count',
    why: 'Praat reads as many tiers as the file declares. It refuses a count that is too high, and silently drops the tiers past one that is too low.',
    fix: 'Sets the count. Lowering it is unsafe, as the count may be the only sign of a lost tier.',
  }),
  syntaxRule('item-count', {
    id: 'wrong-item-count',
    why: 'Praat reads as many intervals or points as a tier declares. A wrong count makes it refuse the file or, in the last tier, silently drop the rest.',
    fix: 'Sets the count. Lowering it is unsafe, as the count may be the only sign of lost items.',
  }),
  malformedNumber,
  syntaxRule('quote', {
    id: 'stray-quote',
    why: 'A label stands in straight double quotes, and a quote inside it is doubled. Otherwise Praat refuses the file or silently cuts the label short.',
    fix: 'Quotes the label properly, with all its text.',
  }),
  syntaxRule('missing-space', {
    id: 'missing-space',
    why: 'Praat splits a file at white space, so it skips `xmin=0` as one word and refuses a comment that touches a closing quote.',
    fix: 'Adds the space.',
  }),
  syntaxRule('missing-value', {
    id: 'missing-value',
    why: 'Praat refuses a file that lacks a time, a label or a count, or that stops in the middle of an item.',
    fix: 'Adds an empty label, or the time that the neighbours imply.',
  }),
  syntaxRule('unexpected-value', {
    id: 'unexpected-value',
    why: 'Any word that starts with a digit, a quote or `<` is data to Praat, even in `[ 1 ]` or after `#`. One too many shifts all later values.',
    fix: 'Turns the surplus into a comment, or closes up the brackets.',
  }),
  syntaxRule('trailing-text', {
    id: 'trailing-text',
    why: 'Praat reads nothing after the last declared item. A second grid there is lost, which is an error; other text gets a warning.',
    fix: 'Turns other text into a comment.',
  }),
  syntaxRule('unreadable', {
    id: 'unreadable-grid',
    why: 'The file is a binary grid that stops short or is damaged, is over the size limit, or has an unknown encoding named for it.',
  }),
  syntaxRule('malformed', {
    id: 'malformed-file',
    why: 'A part of an ELAN file, or of a file that is being converted, breaks its format: bad XML, a time slot or annotation that does not exist, a line without its times. That part is left out.',
  }),
  syntaxRule('constraint', {
    id: 'broken-constraint',
    severity: 'warning',
    why: "An ELAN tier breaks what its type promises: an annotation lies outside its parent, has another's id, is a second association or is not in the tier's controlled vocabulary, or the tier's parent or type does not exist.",
  }),
];
