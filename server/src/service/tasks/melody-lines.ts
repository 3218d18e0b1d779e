import { getOrAdd } from '../../base/collections';
import { cached } from '../../corpus/cache';
import type { TaskContext } from '../../corpus/jobs';
import { contourOfLine } from '../../melody/notation/lines';
import { contourFromCode, onLine, tableOf, type Contour, type ContourTable } from '../melody/contours';
import { isSearchable } from '../melody/examples';

/** Whole lines of a `.melody` file. */
export interface Passage {
  readonly path: string;
  readonly firstLine: number;
  readonly text: string;
}

/** The contours that a passage's codes describe. A faulty line is left out: it has its own finding. */
export default function melodyLinesTask(passage: Passage, { cache }: TaskContext): Promise<ContourTable> {
  const { path, firstLine, text } = passage;
  return cached(cache, cache.key('melody-lines', cache.buildId, passage), () => {
    const drawn = new Map<string, Contour>();
    const contours = text.split(/\r\n?|\n/).flatMap((line, index) => {
      const { code = '', name } = contourOfLine(line) ?? {};
      if (!isSearchable(code)) return [];
      const contour = getOrAdd(drawn, code, () => contourFromCode(code));
      return [onLine(contour, path, firstLine + index, name)];
    });
    return tableOf(path, '', contours);
  });
}
