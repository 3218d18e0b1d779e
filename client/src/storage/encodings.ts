import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import iconv from 'iconv-lite';
import { CONFIG_FILE, parseConfig } from '../../../server/src/corpus/config-file';
import { isUnicode, isWide, plainName, type Storing } from '../../../server/src/textgrid/encoding';

const VSCODE_NAMES: Readonly<Record<string, string>> = {
  big5: 'cp950',
  cp932: 'shiftjis',
  cp936: 'gbk',
  cp949: 'euckr',
  latin2: 'iso88592',
  latin9: 'iso885915',
  mac: 'macroman',
  macintosh: 'macroman',
  sjis: 'shiftjis',
};

/** VS Code's name for a way of storing text. */
export function editorName({ encoding, hasBom }: Storing): string {
  const name = plainName(encoding);
  if (name === 'utf8' && hasBom) return 'utf8bom';
  return VSCODE_NAMES[name] ?? name.replace(/^(cp|win)(125\d)$/, 'windows$2');
}

/** How VS Code stores a text under one of its names. */
export function storingOf(name: string): Storing {
  return name === 'utf8bom' ? { encoding: 'utf-8', hasBom: true } : { encoding: name, hasBom: isWide(name) };
}

/** The legacy encoding that the nearest intona.json names. A save cannot wait for the server to tell. */
export function namedEncoding(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  const configPath = join(folder, CONFIG_FILE);
  if (!existsSync(configPath)) return namedEncoding(folder);
  const { encoding } = parseConfig(new TextDecoder().decode(readFileSync(configPath))).config;
  return encoding && !isUnicode(encoding) && iconv.encodingExists(encoding) ? encoding : undefined;
}
