import { syntaxRule } from './syntax-rule';

export const strayQuote = syntaxRule('quote', {
  id: 'stray-quote',
  why: 'A label stands in straight double quotes, and a quote inside it is doubled. Otherwise Praat refuses the file or silently cuts the label short.',
  fix: 'Quotes the label properly, with all its text.',
});
