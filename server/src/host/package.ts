import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lazy } from '../base/collections';

/** The top folder of Intona, whether this runs from the bundle or from the sources. */
export const packageRoot = lazy(() => {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'language-configuration.json')) && dirname(folder) !== folder)
    folder = dirname(folder);
  return folder;
});

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8')) as { version: string })
    .version;
}
