// `npx tsx test/editor/screenshots.ts` retakes the pictures of the README and the manual, on the example corpus.
import { join } from 'node:path';
import { exampleCorpus } from '../../server/src/synthesis/example';
import { exampleFolder, ROOT } from './support/folders';
import { installInCodeServer } from './support/install';
import { openWorkbench } from './support/workbench';

const SETTLE_MS = 1500;
const [WIDTH, HEIGHT] = [1200, 680];

installInCodeServer();
const workbench = await openWorkbench(exampleFolder(), {
  viewport: { width: WIDTH, height: HEIGHT },
  settings: {
    'editor.stickyScroll.enabled': false,
    'breadcrumbs.enabled': false,
    'editor.cursorBlinking': 'solid',
    'editor.occurrencesHighlight': 'off',
    'editor.lightbulb.enabled': 'off',
  },
  // Coloured fringes on text would double the size of a picture.
  chromiumArgs: ['--disable-lcd-text'],
});
const { page, run, open, hoverWith } = workbench;
const [, second, , fourth] = exampleCorpus();

async function take(name: string, height = HEIGHT) {
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({
    path: join(ROOT, 'media/screenshots', `${name}.png`),
    clip: { x: 0, y: 0, width: WIDTH, height },
  });
  await page.keyboard.press('Escape');
}

try {
  await run('intona.retrain');
  await open('speaker-a/019.TextGrid', String(exampleCorpus()[18].planted().end));
  await run('workbench.actions.view.problems');
  await run('workbench.action.focusActiveEditorGroup');
  await run('editorScroll', { to: 'down', by: 'line', value: 6 });
  await page.locator('.squiggly-warning').waitFor();
  await workbench.start('editor.action.codeAction', { kind: 'quickfix', apply: 'never' });
  await page.locator('.action-widget').first().waitFor();
  await take('quick-fix');
  await run('workbench.action.closePanel');

  await run('intona.corpus.focus');
  const sideBar = await page.locator('.part.sidebar').boundingBox();
  await page.mouse.move(sideBar.x + sideBar.width, 300);
  await page.mouse.down();
  await page.mouse.move(460, 300);
  await page.mouse.up();
  const toggle = (title: string) => page.locator('.pane-header', { hasText: title }).locator('h3').click();
  await toggle('Review Queue');
  await open(`${fourth.stem}.TextGrid`);
  // Off the side bar, or a row's tooltip would be in the picture.
  await page.mouse.move(WIDTH - 100, 300);
  await take('corpus');

  await toggle('Corpus');
  await run('intona.review.start');
  await page.locator('.monaco-list-row[aria-label*="speaker-c/101"]').click({ position: { x: 60, y: 10 } });
  await page.mouse.move(200, 600);
  await hoverWith('speaker-c/101.TextGrid', '"L*"', 'img');
  await take('review');

  await run('workbench.action.closeSidebar');
  const word = `"${second.grid().tiers[0].labels[3]}"`;
  await hoverWith(`${second.stem}.TextGrid`, word, 'a[data-href^="command:intona.reveal"]');
  await take('hover');

  await hoverWith('tunes.melody', 'Dc', 'a[data-href^="command:intona.reveal"]');
  await take('melody', 450);

  await open('speaker-b/010.TextGrid', '"ian2"');
  await run('intona.showF0');
  await workbench.webview('.letters_marks text');
  await take('show-f0');
} finally {
  await workbench.close();
}
