import traditional from '@pinyin-pro/data/traditional';
import { memoise } from '../../prosody/memo';

export const simplified = memoise((text) =>
  Array.from(text, (character) => (traditional as Record<string, string>)[character] ?? character).join(''),
);
