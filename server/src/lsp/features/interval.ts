import { commandLink, escapeMarkdown } from '../../base/markdown';
import { shorten } from '../../base/text';
import { formatMs } from '../../base/units';
import { addHoverSection } from '../hover';
import type { Session } from '../session';

const MAX_LABEL_LENGTH = 120;

/** The hover's first line: the label, its times, and links to hear and see it. */
export function registerInterval(session: Session): void {
  addHoverSection(session, ({ grid, path }, place) => {
    const tier = grid.tiers[place.tier];
    const [start, end, label] = [tier.starts[place.item], tier.ends[place.item], tier.labels[place.item]];
    const parts = [
      label.trim() === '' ? '_no label_' : `**${escapeMarkdown(shorten(label.trim(), MAX_LABEL_LENGTH))}**`,
      escapeMarkdown(shorten(tier.name, MAX_LABEL_LENGTH)),
    ];
    if (!Number.isFinite(end - start)) return parts.join(' · ');
    if (tier.kind === 'point') parts.push(`${start.toFixed(3)} s`);
    else parts.push(formatMs(end - start), `${start.toFixed(3)}–${end.toFixed(3)} s`);

    const argument = { uri: session.uriOf(path), start, end, tier: tier.index };
    if (session.corpus.entry(path).audioPath) parts.push(commandLink('Play', 'intona.play', argument));
    return [...parts, commandLink('Show F0', 'intona.showF0', argument)].join(' · ');
  });
}
