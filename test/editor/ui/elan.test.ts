import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav } from '../../../server/src/signal/wav';
import { EAF } from '../../support/eaf';
import { folderWith } from '../support/folders';
import { openTimeline } from '../support/timeline';
import { until } from '../support/wait';
import { openWorkbench, type Workbench } from '../support/workbench';

const PATH = 'eaf/story.eaf';
const TEXT = EAF.replace('>verb</ANNOTATION_VALUE', '>vreb</ANNOTATION_VALUE');
const BUZZ = encodeWav(
  Float32Array.from({ length: 32000 }, (_, i) => 0.5 * (((150 + i / 1600) * (i / 16000)) % 1) - 0.25),
  16000,
);

describe('an ELAN file', () => {
  let workbench: Workbench;
  before(async () => {
    workbench = await openWorkbench(folderWith({ [PATH]: TEXT, 'media/tape 1.wav': BUZZ }));
  });
  after(() => workbench.close());

  it('is checked before it is opened, and pictures a word from its linked recording', async () => {
    await until('the finding', async () => (await workbench.rules(PATH)).includes('broken-constraint'));
    await workbench.hoverWith(
      PATH,
      'pepper</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n    <',
      'img',
    );
  });

  it('is shown in the timeline, where no key changes it', async () => {
    await openTimeline(workbench, PATH, 5);
    const frame = await workbench.webview('.obstacle');
    await frame.getByText('ELAN files are read-only').waitFor();
    assert.ok(await frame.locator('button.play').isEnabled());
    for (const key of ['Alt+ArrowRight', 'Enter', 'x', 'Enter', 'Alt+Backspace'])
      await workbench.page.keyboard.press(key);
    assert.equal(
      await workbench.evaluate(({ workspace }) => workspace.textDocuments.some(({ isDirty }) => isDirty)),
      false,
    );
  });

  it('becomes a TextGrid once its losses are accepted', async () => {
    await workbench.evaluate(
      ({ commands, Uri }, [from, to]) =>
        void commands.executeCommand('intona.convert', Uri.file(from), { to: 'long', target: Uri.file(to) }),
      [join(workbench.folder, PATH), join(workbench.folder, 'story.TextGrid')],
    );
    await workbench.page.getByText('A TextGrid has no participants').waitFor();
    await workbench.page.getByRole('button', { name: 'Convert', exact: true }).click();
    await until('the grid', () =>
      workbench.evaluate(({ window }) =>
        window.activeTextEditor?.document.getText().includes('name = "mb@Bo"'),
      ),
    );
    assert.equal(readFileSync(join(workbench.folder, PATH), 'utf8'), TEXT);
  });
});
