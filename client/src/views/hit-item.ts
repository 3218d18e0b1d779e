import * as vscode from 'vscode';
import { escapeMarkdown } from '../../../server/src/base/markdown';
import type { Hit } from '../../../server/src/protocol/place';
import { describePlace } from './place-list';

/** A hit as a row: its texts stay text, and its picture is the icon and heads the tooltip. */
export function hitItem(hit: Hit): vscode.TreeItem {
  const label = hit.label.replace(/\s+/g, ' ').trim() || '(empty)';
  const place = describePlace(hit);
  const paragraphs = [`**${escapeMarkdown(label)}**`, escapeMarkdown(hit.detail), escapeMarkdown(place)];
  if (hit.picture) paragraphs.unshift(`![contour](${hit.picture})`);
  return {
    label,
    description: [hit.detail, place].filter(Boolean).join(' · '),
    tooltip: new vscode.MarkdownString(paragraphs.join('\n\n')),
    iconPath: hit.picture ? vscode.Uri.parse(hit.picture) : undefined,
    accessibilityInformation: { label: `${label}. ${hit.detail}. ${place}` },
    contextValue: 'place',
  };
}
