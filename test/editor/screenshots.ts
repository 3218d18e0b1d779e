// `npx tsx test/editor/screenshots.ts` retakes the pictures of docs/getting-started.md, on the example corpus.
import { join } from 'node:path';
import { exampleCorpus } from '../../server/src/synthesis/example';
import { exampleFolder, ROOT } from './support/folders';
import { installInCodeServer } from './support/install';
import { openWorkbench } from './support/workbench';

const SETTLE_MS = 1500;

installInCodeServer();
const workbench = await openWorkbench(exampleFolder(), {
  viewport: { width: 1200, height: 680 },
  settings: {
    'editor.stickyScroll.enabled': false,
    'breadcrumbs.enabled': false,
    'editor.cursorBlinking': 'solid',
  },
});
const { page, run, open, hoverWith } = workbench;
const [, second, , fourth] = exampleCorpus();

async function take(name: string) {
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: join(ROOT, 'media/screenshots', `${name}.png`) });
  await page.keyboard.press('Escape');
}

try {
  await run('intona.retrain');
  await open('speaker-a/019.TextGrid', String(exampleCorpus()[18].planted().end));
  await run('workbench.actions.view.problems');
  await run('workbench.action.focusActiveEditorGroup');
  await page.locator('.squiggly-warning').waitFor();
  await workbench.start('editor.action.quickFix');
  await page.locator('.action-widget').waitFor();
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
  await page.getByText('Tier roles').click();
  await open(`${fourth.stem}.TextGrid`);
  await take('corpus');

  await toggle('Corpus');
  await run('intona.review.start');
  await page.locator('.monaco-list-row', { hasText: 'speaker-a/001' }).click({ position: { x: 60, y: 10 } });
  await run('workbench.action.focusActiveEditorGroup');
  await run('editor.action.showHover');
  await take('review');

  await run('workbench.action.closeSidebar');
  const word = `"${second.grid().tiers[0].labels[3]}"`;
  await hoverWith(`${second.stem}.TextGrid`, word, 'a[data-href^="command:intona.reveal"]');
  await take('hover');

  await hoverWith('tunes.melody', 'Dc', 'a[data-href^="command:intona.reveal"]');
  await take('melody');

  await open('speaker-b/010.TextGrid', '"ian2"');
  await run('intona.showF0');
  await workbench.webview('svg .mark-line path');
  await take('show-f0');
} finally {
  await workbench.close();
}
