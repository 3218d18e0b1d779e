import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { quietWork } from '../../server/src/base/work';
import { NodeWorkspace } from '../../server/src/host/workspace';
import { writeExample } from '../../server/src/service/example';

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'intona-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
const write = (folder: string) => writeExample(new NodeWorkspace(), folder, quietWork());

test('a second run restores what is missing and keeps what was edited', () => {
  const folder = newFolder();
  expect(write(folder)).toEqual({ written: 242, kept: 0 });
  expect(readFileSync(join(folder, 'README.md'), 'utf8')).toContain('This corpus is synthetic');
  const [edited, removed] = [join(folder, 'speaker-a/001.TextGrid'), join(folder, 'speaker-b/002.wav')];
  writeFileSync(edited, 'mine');
  rmSync(removed);
  expect(write(folder)).toEqual({ written: 1, kept: 241 });
  expect([readFileSync(edited, 'utf8'), existsSync(removed)]).toEqual(['mine', true]);
});

test("nothing is written where someone else's file is in the way", () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'README.md'), '# My corpus');
  expect(() => write(folder)).toThrow(/README\.md exists already/);
  expect(() => write(join(folder, 'README.md'))).toThrow(/is a file/);
  expect(readdirSync(folder)).toEqual(['README.md']);
});
