// The last part of `npm start`: writes the example corpus, prints its findings and opens it in VS Code.
import { spawnSync } from 'node:child_process';

const FOLDER = 'example';
const FIRST_FILE = `${FOLDER}/speaker-a/001.TextGrid`;
const COULD_NOT_RUN = 2;

function intona(...args) {
  const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
  // Status 1 means findings, and the example has some on purpose.
  if (status === null || status >= COULD_NOT_RUN) process.exit(COULD_NOT_RUN);
}

/** Through the shell, because on Windows `code` is a batch file. The arguments are our own constants. */
const code = (args, stdio) => spawnSync(`code ${args}`, { shell: true, stdio }).status === 0;

intona('example', FOLDER);
intona('check', FOLDER);
console.log(`\nThose errors were planted: ${FOLDER}/README.md lists them.`);

if (!code('--version', 'ignore')) {
  console.log(
    `VS Code's \`code\` command is not on PATH. In VS Code, run "Extensions: Install from VSIX...",\n` +
      `choose intona.vsix, and open the folder ${FOLDER}.`,
  );
} else if (
  !code('--install-extension intona.vsix --force', 'inherit') ||
  !code(`${FOLDER} ${FIRST_FILE}`, 'inherit')
) {
  console.error('VS Code could not install intona.vsix or open the example.');
  process.exitCode = COULD_NOT_RUN;
}
