// `npx tsx test/editor/screenshots-timeline.ts` retakes the pictures of the timeline and the charts, on the example corpus.
import { join } from 'node:path';
import { exampleFolder, ROOT } from './support/folders';
import { installInCodeServer } from './support/install';
import { chartOf, closeEditors, openTimeline } from './support/timeline';
import { openWorkbench } from './support/workbench';

const SETTLE_MS = 1500;
const TIER_COUNT = 5;

installInCodeServer();
const workbench = await openWorkbench(exampleFolder(), {
  viewport: { width: 1200, height: 720 },
  settings: {
    'breadcrumbs.enabled': false,
    'window.commandCenter': false,
    'workbench.statusBar.visible': false,
  },
  // Coloured fringes on text would double the size of a picture.
  chromiumArgs: ['--disable-lcd-text'],
});
const { page, run } = workbench;

async function take(name: string) {
  await page.waitForTimeout(SETTLE_MS);
  const clip = await page.locator('.part.editor').boundingBox();
  await page.screenshot({ path: join(ROOT, 'media/screenshots', `${name}.png`), clip });
}

async function showFlagIn(path: string) {
  const timeline = await openTimeline(workbench, path, TIER_COUNT);
  await timeline.frame.locator('.flag-bar').waitFor({ timeout: 180_000 });
  await timeline.click(0.05, 'waveform');
  await page.keyboard.press('F8');
  await timeline.frame.locator('.fixes button').first().waitFor();
  await run('intona.stop');
  await page.mouse.move(0, 0);
}

try {
  await run('workbench.action.closeSidebar');
  await run('intona.retrain');
  await showFlagIn('speaker-b/010.TextGrid');
  await take('timeline');

  await closeEditors(workbench);
  // Taller, for the map's legend.
  await page.setViewportSize({ width: 1200, height: 790 });
  const chart = await chartOf(workbench, 'map');
  await chart.locator('[name=colour]').selectOption('tone');
  await chart.locator('.role-legend-title', { hasText: 'tone' }).waitFor();
  await chart.locator('.mark-symbol.role-mark path').first().hover({ force: true });
  await take('charts');
} finally {
  await workbench.close();
}
