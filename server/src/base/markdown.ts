const LINK_TITLE = String.raw`(?<!\\)\[((?:\\.|[^\]\\])*)\]`;

/** Makes a person's text inert in Markdown: no links, images, HTML, icons or table cells. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/[\r\n]+/g, ' ');
}

/** A link that runs one of the editor's commands with one argument. */
export function commandLink(title: string, command: string, argument: unknown): string {
  const query = encodeURIComponent(JSON.stringify([argument]))
    .replace(/\(/g, '%28')
    .replace(/\)/g, '%29');
  return `[${escapeMarkdown(title)}](command:${command}?${query})`;
}

/**
 * For editors without our client, which would show a picture as base64 and cannot run our commands. A picture becomes
 * its alternative text or, if it stands alone, goes with the key below it. A link to a place becomes its title, and
 * other commands go. `escapeMarkdown` keeps people's text out.
 */
export function withoutPicturesAndCommands(markdown: string): string {
  const picture = String.raw`!${LINK_TITLE}\(data:[^)]*\)`;
  const command = new RegExp(String.raw`((?: ·)? ?)${LINK_TITLE}\(command:([^?)]*)[^)]*\)`, 'g');
  return markdown
    .replace(new RegExp(`^${picture}\n\n.*`, 'gm'), '')
    .replace(new RegExp(picture, 'g'), '$1')
    .replace(command, (_, before: string, title: string, name: string) =>
      name === 'intona.reveal' || title.startsWith('▶ ') ? before + title.replace('▶ ', '') : '',
    )
    .replaceAll(' ()', '');
}
