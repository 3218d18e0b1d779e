import { syntaxRule } from './syntax-rule';

export const badTiersFlag = syntaxRule('tiers-flag', {
  id: 'bad-tiers-flag',
  why: "`<exists>` must follow the grid's end time. Praat refuses any other spelling, and crashes on `<absent>`.",
  fix: 'Writes `<exists>`, with a count of 0 if there are no tiers.',
});
