import { basename, dirname } from 'node:path';
import type { Format } from '../format';
import { textGrid } from '../textgrid';
import { JoinedSentence } from './join';
import { splitProsodyText } from './prosody-text';
import { prosodyLine, sentenceRules } from './rules';

const PROSODY_FOLDER = /prosod|韵律/i;
const LABEL_FOLDER = /prosod|韵律|label|text|txt|trans|文本|标注/i;
const PHONE_FOLDER = /phone|interval|label/i;

const named = (pattern: RegExp, folders: string[]): string[] =>
  folders.filter((folder) => pattern.test(basename(folder)));

/** A vendor's delivery, such as DataBaker's: short TextGrids of phones, and a prosody text with their sentences. */
export const delivery: Format = {
  ...textGrid,
  extensions: ['interval'],
  companion: {
    terms: { text: 'prosody text', passage: 'sentence', grid: '.interval file' },
    shape: 'an id, a tab and a sentence with marks such as #1 on one line, and the pinyin on the next',
    lineRule: prosodyLine,
    rules: sentenceRules,
    matches: (path) => /\.txt$/i.test(path),
    isExpected: (path) => PROSODY_FOLDER.test(basename(dirname(path))),
    *textFolders(folder, subfolders) {
      const parent = dirname(folder);
      yield [folder];
      yield [parent, ...named(LABEL_FOLDER, subfolders(parent))];
      yield named(PROSODY_FOLDER, subfolders(dirname(parent)));
    },
    gridFolders: (folder, subfolders) => [
      folder,
      ...subfolders(folder),
      ...named(PHONE_FOLDER, subfolders(dirname(folder))),
    ],
    split: splitProsodyText,
    join: (own, sentence) => JoinedSentence.of(own, sentence),
    // It brings a dictionary with it.
    rulesFor: async (sentence, own) => (await import('./sentence-context')).rulesFor(sentence, own),
  },
};
