// The page of an installed extension can show no local picture and follow no relative link. So the package has the
// README twice: as plain text for that page, and with working links for the command "Open the Manual".
import { readFileSync, writeFileSync } from 'node:fs';

const POINTER = 'For pictures and the manual, run **Intona: Open the Manual** from the Command Palette.';

export function writeReadmePages() {
  const readme = readFileSync('README.md', 'utf8').replaceAll('\r\n', '\n');
  writeFileSync('dist/manual.md', readme.replace(/\]\((?!\w+:|#)/g, '](../'));
  const plain = readme
    .replace(/^!\[.*$/m, POINTER)
    .split(/^(?=## )/m)
    .filter((section) => !section.includes('![') && !section.startsWith('## The manual'))
    .join('')
    .replace(/\[([^\]]*)\]\((?!\w+:)[^)]*\)/g, '$1');
  writeFileSync('dist/extension-page.md', plain);
}
