import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Writes the licence of every package that has a file among the bundles' inputs. */
export function writeNotices(inputs, target) {
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]));
  const notices = [...folders]
    .filter(Boolean)
    .sort()
    .map((folder) => {
      const { name, version, license, repository } = JSON.parse(
        readFileSync(`${folder}/package.json`, 'utf8'),
      );
      const texts = readdirSync(folder)
        .filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file))
        .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
      return [`${name} ${version} (${license})`, repository?.url ?? repository ?? '', ...texts].join('\n\n');
    });
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, `${notices.join(`\n\n${'='.repeat(78)}\n\n`)}\n`);
}
