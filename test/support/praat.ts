import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './temp';

const SAVE_COMMANDS = {
  long: 'Save as text file',
  short: 'Save as short text file',
  chronological: 'Save as chronological text file',
  binary: 'Save as binary file',
};

/** Real Praat reads each file and saves it in these forms. Undefined for one that it refuses. */
export function savedByPraat(files: Uint8Array[], forms: (keyof typeof SAVE_COMMANDS)[]) {
  const folder = tempFolder(Object.fromEntries(files.map((bytes, at) => [`${at}`, bytes])));
  const script = [
    'Text reading preferences: "try UTF-8, then ISO Latin-1"',
    `for at from 0 to ${files.length - 1}`,
    'nocheck Read from file: string$ (at)',
    'if numberOfSelected () = 1',
    ...forms.map((form) => `nocheck ${SAVE_COMMANDS[form]}: string$ (at) + ".${form}"`),
    'endif',
    'nocheck Remove',
    'endfor',
  ];
  writeFileSync(join(folder, 'save.praat'), script.join('\n'));
  const options = ['--no-pref-files', '--no-plugins', '--run', 'save.praat'];
  execFileSync(process.env.PRAAT ?? 'praat', options, { cwd: folder, stdio: 'ignore' });
  return files.map((_, at) => {
    const paths = forms.map((form) => join(folder, `${at}.${form}`));
    return paths.every((path) => existsSync(path)) ? paths.map((path) => readFileSync(path)) : undefined;
  });
}
