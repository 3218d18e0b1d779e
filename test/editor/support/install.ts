import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { folderWith, OUT, ROOT } from './folders';
import { CODE_SERVER, codeServerEnvironment } from './programs';

export const VSIX = join(ROOT, 'intona.vsix');
export const EXTENSIONS = join(OUT, 'extensions');
export const DRIVER = join(OUT, 'driver');

const SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  // A view that slides open moves away from under the pointer.
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/** Builds the .vsix and the driver extension, and empties the folder of installed extensions. */
export function packageExtension() {
  execSync('npm run build && npm run package', { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] });
  rmSync(OUT, { recursive: true, force: true });
  bundleForHost([join(ROOT, 'test/editor/driver/driver.ts')], DRIVER);
  cpSync(join(ROOT, 'test/editor/driver/package.json'), join(DRIVER, 'package.json'));
}

export function bundleForHost(entryPoints: string[], outdir: string) {
  buildSync({
    entryPoints,
    outdir,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    logLevel: 'error',
  });
}

/** Packages the extension and installs it in code-server, where it stays until the next call. */
export function installInCodeServer() {
  packageExtension();
  // VS Code adopts the extensions that it finds in a new folder.
  cpSync(DRIVER, join(EXTENSIONS, 'intona.test-driver-0.0.0'), { recursive: true });
  execFileSync(CODE_SERVER, [...codeServerArguments(newUserData()), '--install-extension', VSIX], {
    env: codeServerEnvironment(),
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

/** A new folder of user data, with settings that keep VS Code's own prompts out of the way. */
export function newUserData(settings = {}) {
  const folder = folderWith({ 'code-server.yaml': 'auth: none\ncert: false\n' }, 'user');
  mkdirSync(join(folder, 'User'));
  writeFileSync(join(folder, 'User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  return folder;
}

export function profileArguments(userData: string) {
  return ['--user-data-dir', userData, '--extensions-dir', EXTENSIONS];
}

export function codeServerArguments(userData: string) {
  return ['--config', join(userData, 'code-server.yaml'), ...profileArguments(userData)];
}
