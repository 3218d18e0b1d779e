import { shorten } from '../../base/text';
import { formatMs } from '../../base/units';
import { sparkline } from '../../charts/sparkline';
import type { Hit } from '../../protocol/place';
import type { Result } from './results';

const LONGEST_LABEL = 200;
const LONGEST_CONTEXT = 20;

export function hitOf(
  { track, start, end, speaker, label, previous, next, measures }: Result,
  uri: string,
): Hit {
  const [before, after] = [previous, next].map((text = '') => shorten(text.trim(), LONGEST_CONTEXT));
  const details = [
    (before || after) && `${before} _ ${after}`.trim(),
    measures && shorten(measures.code, LONGEST_CONTEXT),
    track.kind === 'interval' && formatMs(end - start),
    track.name,
    !track.name.includes(speaker) && speaker,
  ];
  return {
    uri,
    start,
    end,
    tier: track.joinedFrom ? undefined : track.tier,
    label: shorten(label, LONGEST_LABEL),
    detail: details.filter(Boolean).join(' · '),
    picture: measures && sparkline([{ values: measures.curveSt }], { width: 32, height: 32 }),
  };
}
