import type { Format } from '../format';
import { linkedMedia } from './media';
import { readEaf } from './read';
import { writeEaf } from './write';

/** ELAN's annotation format, EAF 2 and 3. */
export const elan: Format = {
  id: 'eaf',
  name: 'ELAN',
  extensions: ['eaf'],
  read: readEaf,
  write: writeEaf,
  linkedMedia,
};
