import { join } from 'node:path';
import { openPages } from './code-server';
import { closeExampleWorkbench } from './example-workbench';
import { OUT } from './folders';

afterEach(async function pictureFailure() {
  if (this.currentTest.state !== 'failed') return;
  const path = join(OUT, 'failures', `${this.currentTest.title.replace(/\W+/g, '-')}.png`);
  await [...openPages].at(-1)?.screenshot({ path });
  console.log(`${this.currentTest.err?.message}\nSee ${path}`);
});

after(closeExampleWorkbench);
