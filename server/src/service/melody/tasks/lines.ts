import { getOrAdd } from '../../../base/collections';
import { countOf } from '../../../base/units';
import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { contourOfLine } from '../../../melody/notation/lines';
import { contourFromCode, onLine, tableOf, type Contour, type FileContours } from '../contours';
import { isSearchable } from '../examples';

/** Whole lines of a `.melody` file. */
export interface Passage {
  readonly path: string;
  readonly firstLine: number;
  readonly text: string;
}

/** The contours that a passage's codes describe. */
export default function melodyLinesTask(passage: Passage, { cache }: TaskContext): Promise<FileContours> {
  const { path, firstLine, text } = passage;
  return cached(cache, cache.key('melody-lines', cache.buildId, passage), () => {
    const drawn = new Map<string, Contour>();
    const leftOut: number[] = [];
    const contours = text.split(/\r\n?|\n/).flatMap((line, index) => {
      const { code = '', name } = contourOfLine(line) ?? {};
      if (!isSearchable(code)) {
        if (!/^\s*([!$%]|$)/.test(line)) leftOut.push(firstLine + index + 1);
        return [];
      }
      const contour = getOrAdd(drawn, code, () => contourFromCode(code));
      return [onLine(contour, path, firstLine + index, name)];
    });
    const cause = `${countOf(leftOut.length, 'line')} from line ${leftOut[0]} on cannot be searched, being faulty or too long`;
    return {
      tables: { line: [tableOf(path, '', contours)] },
      failures: leftOut.length > 0 ? [{ path, cause }] : [],
    };
  });
}
