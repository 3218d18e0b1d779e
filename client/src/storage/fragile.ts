import { isUtf8 } from 'node:buffer';

/** The encoding, under VS Code's name, that a file's bytes prove; undefined where only the server can tell. */
export function provenEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 3);
  if (start.startsWith('feff')) return 'utf16be';
  if (start.startsWith('fffe')) return 'utf16le';
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  return start === 'efbbbf' ? 'utf8bom' : 'utf8';
}

/** Whether VS Code, left to itself, would alter the file on saving it. */
export function isFragile(bytes: Buffer): boolean {
  const encoding = provenEncoding(bytes);
  if (!encoding) return true;
  const text = new TextDecoder(encoding.replace(/utf(8|16[bl]e).*/, 'utf-$1')).decode(bytes);
  return /\r(?!\n)/.test(text) || (text.includes('\r') && /(?<!\r)\n/.test(text));
}

const VSCODE_NAMES: Readonly<Record<string, string>> = {
  big5: 'cp950',
  cp932: 'shiftjis',
  cp936: 'gbk',
  cp949: 'euckr',
  latin1: 'iso88591',
  latin2: 'iso88592',
  latin9: 'iso885915',
  mac: 'macroman',
  macintosh: 'macroman',
  sjis: 'shiftjis',
};

/** VS Code's name for an encoding that iconv-lite knows. iconv-lite knows VS Code's names too. */
export function editorName(encoding: string): string {
  const name = encoding.toLowerCase().replace(/[^a-z0-9]/g, '');
  return VSCODE_NAMES[name] ?? name.replace(/^(cp|win)(125\d)$/, 'windows$2');
}
