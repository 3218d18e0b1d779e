import { posix } from 'node:path';
import * as vscode from 'vscode';
import { escapeMarkdown } from '../../../server/src/base/markdown';
import type { Hit, Place } from '../../../server/src/protocol/place';
import { describePlace, describeTime } from './place-list';

/** With these, a row's label, file and time fit the side bar at its first width. */
const LABEL_LENGTH = 16;
const NAME_LENGTH = 12;

/** A hit as a row: its texts stay text, and its picture is the icon and heads the tooltip. */
export function hitItem(hit: Hit): vscode.TreeItem {
  const label = hit.label.replace(/\s+/g, ' ').trim() || '(empty)';
  const place = describePlace(hit);
  const paragraphs = [`**${escapeMarkdown(label)}**`, escapeMarkdown(hit.detail), escapeMarkdown(place)];
  if (hit.picture) paragraphs.unshift(`![contour](${hit.picture})`);
  return {
    label: shortened(label, LABEL_LENGTH),
    description: [shortPlace(hit), hit.detail].filter(Boolean).join(' · '),
    tooltip: new vscode.MarkdownString(paragraphs.join('\n\n')),
    iconPath: hit.picture ? vscode.Uri.parse(hit.picture) : undefined,
    accessibilityInformation: { label: `${label}. ${hit.detail}. ${place}` },
    contextValue: 'place',
  };
}

/** "001 1.25 s · speaker-a": what tells places apart comes first, as the end of a row may be cut off. */
export function shortPlace(place: Place): string {
  const { dir, name } = posix.parse(vscode.workspace.asRelativePath(vscode.Uri.parse(place.uri)));
  const end = name.length > NAME_LENGTH ? `…${name.slice(1 - NAME_LENGTH)}` : name;
  return [`${end} ${describeTime(place)}`, dir].filter(Boolean).join(' · ');
}

function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}
