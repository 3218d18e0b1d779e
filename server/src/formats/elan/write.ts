import { UserError } from '../../base/errors';
import type { NewItem } from '../../protocol/grid-change';
import type { GridData, TierData } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import type { LinkedRecording, Written } from '../format';

/** Long enough to be seen and clicked in ELAN. */
const POINT_MS = 10;
const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

/** EAF 3.0, with every tier independent of the others. The date is fixed, so that one grid always gives one file. */
export function writeEaf({ tiers, start, end }: GridData, recording?: LinkedRecording): Written {
  const losses = new Set<string>();
  const annotations = tiers.map((tier) =>
    annotationsOf(tier, (loss) => losses.add(`On tier ${mention(tier.name)}, ${loss}`)),
  );
  const all = annotations.flat();
  // Independent annotations share no slots, and the slots stand in the order of time.
  const slots = all
    .flatMap((item, at) => [item.start, item.end].map((ms, side) => ({ ms, use: 2 * at + side })))
    .sort((a, b) => a.ms - b.ms);
  const slotIds: string[] = [];
  slots.forEach(({ use }, at) => (slotIds[use] = `ts${at + 1}`));
  if (start !== 0 || (slots.at(-1)?.ms ?? 0) < Math.round(1000 * end))
    losses.add("ELAN has no empty intervals and no extent, so the grid's own start and end are lost");

  const ids = new Set<string>();
  let count = 0;
  const tierLines = tiers.flatMap(({ name, speaker }, tier) => {
    let id = name || 'tier';
    for (let twin = 2; ids.has(id); twin++) id = `${name || 'tier'} ${twin}`;
    ids.add(id);
    if (id !== name)
      losses.add(`Each of ELAN's tiers has a name of its own, so tier ${tier + 1} is ${mention(id)}`);
    return [
      `  <TIER LINGUISTIC_TYPE_REF="default-lt"${speaker ? ` PARTICIPANT="${escaped(speaker)}"` : ''} TIER_ID="${escaped(id)}">`,
      ...annotations[tier].flatMap(({ label }) => [
        '    <ANNOTATION>',
        `      <ALIGNABLE_ANNOTATION ANNOTATION_ID="a${++count}" TIME_SLOT_REF1="${slotIds[2 * count - 2]}" TIME_SLOT_REF2="${slotIds[2 * count - 1]}">`,
        `        <ANNOTATION_VALUE>${escaped(label)}</ANNOTATION_VALUE>`,
        '      </ALIGNABLE_ANNOTATION>',
        '    </ANNOTATION>',
      ]),
      '  </TIER>',
    ];
  });
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<ANNOTATION_DOCUMENT AUTHOR="" DATE="1970-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">',
    '  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">',
    ...(recording ? [mediaLine(recording)] : []),
    `    <PROPERTY NAME="lastUsedAnnotationId">${all.length}</PROPERTY>`,
    '  </HEADER>',
    '  <TIME_ORDER>',
    ...slots.map(({ ms }, at) => `    <TIME_SLOT TIME_SLOT_ID="ts${at + 1}" TIME_VALUE="${ms}"/>`),
    '  </TIME_ORDER>',
    ...tierLines,
    '  <LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="default-lt" TIME_ALIGNABLE="true"/>',
    '</ANNOTATION_DOCUMENT>',
  ];
  return { text: `${lines.join('\n')}\n`, losses: [...losses] };
}

/** In whole milliseconds, each with a length and after the one before. */
function annotationsOf(
  { kind, name, starts, ends, labels }: TierData,
  lose: (loss: string) => void,
): NewItem[] {
  const items = [...labels.keys()].filter((item) => kind === 'point' || labels[item] !== '');
  if (kind === 'point' && items.length > 0)
    lose(`points become annotations of up to ${POINT_MS} ms, as ELAN has none`);
  let reached = 0;
  return items.map((item, at) => {
    if (!(starts[item] >= 0 && ends[item] >= starts[item]))
      throw new UserError(
        `tier ${mention(name)} has an item before 0 s or without proper times, which ELAN cannot hold.`,
      );
    const [from, to, next] = [starts[item], ends[item], starts[items[at + 1]] ?? Infinity].map((sec) =>
      Math.round(1000 * sec),
    );
    if (Math.abs(from - 1000 * starts[item]) + Math.abs(to - 1000 * ends[item]) > 1e-6)
      lose('times are rounded to whole milliseconds');
    const start = Math.max(from, reached);
    reached = Math.max(start + 1, kind === 'point' ? Math.min(from + POINT_MS, next) : to);
    if (start > from || (kind === 'interval' && reached > to))
      lose('items that overlap, or are under 1 ms long, are moved apart');
    return { start, end: reached, label: labels[item] };
  });
}

function mediaLine({ url, relativePath }: LinkedRecording): string {
  const type = /\.wav$/i.test(relativePath) ? 'audio/x-wav' : 'audio/*';
  return `    <MEDIA_DESCRIPTOR MEDIA_URL="${escaped(url)}" MIME_TYPE="${type}" RELATIVE_MEDIA_URL="./${escaped(relativePath)}"/>`;
}

function escaped(text: string): string {
  if (NOT_IN_XML.test(text))
    throw new UserError(`${mention(text)} has a control character, which XML cannot hold.`);
  return text.replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
