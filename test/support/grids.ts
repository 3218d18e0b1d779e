import type { GridData, TierData } from '../../server/src/textgrid/grid';

const ROW = /^(\S+) (?:(\S+) )?(⟦?‸?["“].*)$/s;

/**
 * A long-form TextGrid with one tier, "words". A row is `0 0.40 "ma1"` or, for a point, `0.4 "H*"`. Its three
 * parts are copied as they are, with any ⟦range⟧ and ‸ marks.
 */
export function tier(...rows: string[]) {
  return grid({ words: rows });
}

/** The same with several tiers, by name. All span from 0 to the last time in any row, unless `end` is given. */
export function grid(tiers: Record<string, string[]> | [string, string[]][], end?: number | string) {
  const parsed = (Array.isArray(tiers) ? tiers : Object.entries(tiers)).map(([name, rows]) => ({
    name,
    rows: rows.map((row) => ROW.exec(row).slice(1)),
  }));
  const times = parsed.flatMap(({ rows }) =>
    rows.map(([start, stop]) => Number((stop ?? start).replace(/[⟦⟧‸]/g, ''))),
  );
  const xmax = end ?? times.reduce((latest, time) => (time > latest ? time : latest), 0);
  const lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', '', 'xmin = 0 ', `xmax = ${xmax} `];
  lines.push('tiers? <exists> ', `size = ${parsed.length} `, 'item []: ');
  parsed.forEach(({ name, rows }, index) => {
    const isPoint = rows.length > 0 && rows[0][1] === undefined;
    const noun = isPoint ? 'points' : 'intervals';
    const head = [
      `class = "${isPoint ? 'TextTier' : 'IntervalTier'}"`,
      `name = "${name}"`,
      'xmin = 0',
      `xmax = ${xmax}`,
    ];
    lines.push(`    item [${index + 1}]:`);
    lines.push(...[...head, `${noun}: size = ${rows.length}`].map((field) => `        ${field} `));
    rows.forEach(([start, stop, label], item) => {
      const fields = isPoint
        ? [`number = ${start}`, `mark = ${label}`]
        : [`xmin = ${start}`, `xmax = ${stop}`, `text = ${label}`];
      lines.push(`        ${noun} [${item + 1}]:`, ...fields.map((field) => `            ${field} `));
    });
  });
  return `${lines.join('\n')}\n`;
}

/** Takes the marks out of a text: ⟦…⟧ is a range and ‸ the cursor. */
export function unmark(marked: string) {
  const spans: { start: number; end: number }[] = [];
  const open: number[] = [];
  let cursor: number | undefined;
  let removed = 0;
  const text = marked.replace(/[⟦⟧‸]/g, (mark, index) => {
    const offset = index - removed++;
    if (mark === '⟦') open.push(offset);
    else if (mark === '⟧') spans.push({ start: open.pop(), end: offset });
    else cursor = offset;
    return '';
  });
  return { text, spans: spans.sort((a, b) => a.start - b.start || a.end - b.end), cursor };
}

/** A tier's items as `[start, end, label]`, or `[time, label]` for points. */
export function rowsOf({ kind, starts, ends, labels }: TierData) {
  return labels.map((label, item) =>
    kind === 'point' ? [starts[item], label] : [starts[item], ends[item], label],
  );
}

/** A grid's content alone, for comparing grids that were stored in different ways. */
export function contentOf(data: GridData) {
  return {
    start: data.start,
    end: data.end,
    tiers: data.tiers.map((each) => ({
      kind: each.kind,
      name: each.name,
      start: each.start,
      end: each.end,
      rows: rowsOf(each),
    })),
  };
}
