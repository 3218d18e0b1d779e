import { editGrid } from '../../textgrid/edit';
import { readGridFile, readStoredText } from '../../textgrid/file';
import type { Format } from '../format';

/** Praat's own format. Its reader, editor and writers also serve every conversion, so they are in `textgrid/`. */
export const textGrid: Format = {
  id: 'textgrid',
  name: 'TextGrid',
  extensions: ['textgrid'],
  read: readStoredText,
  readBytes: readGridFile,
  edit: editGrid,
};
