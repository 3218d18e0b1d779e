import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { intona } from '../support/cli';
import { grid, tier } from '../support/grids';
import { tempFolder } from '../support/temp';

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16();
const base = tier('0 1 "你"', '1 2 "b"', '2 3 "c"', '3 4 "d"');

describe('with real git', () => {
  const NAME = "it's a.textgrid";
  function repository() {
    const cwd = tempFolder({ [NAME]: utf16(base) });
    const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', INTONA_CACHE_DIR: tempFolder() };
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
    const git = (...args: string[]) =>
      spawnSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8' });
    const commit = (bytes: Buffer) => {
      writeFileSync(join(cwd, NAME), bytes);
      git('add', '.');
      git('commit', '-m', 'Edit');
    };
    git('init', '-b', 'ours');
    commit(utf16(base));
    git('branch', 'theirs');
    expect(intona(['git-setup'], { cwd }).status).toBe(0);
    const merge = (ours: Buffer, theirs: Buffer) => {
      commit(ours);
      git('switch', 'theirs');
      commit(theirs);
      git('switch', 'ours');
      return { ...git('merge', 'theirs', '-m', 'Merge'), bytes: readFileSync(join(cwd, NAME)) };
    };
    return { cwd, git, merge };
  }

  test('diff goes by time, until the drivers are removed', () => {
    const { cwd, git } = repository();
    writeFileSync(join(cwd, NAME), utf16(tier('0 1 "好"', '1 2.1 "b"', '2.1 3 "c"', '3 4 "d"')));
    expect(git('diff').stdout).toMatch(/"你" → "好"[^]*1 label changed, 1 boundary moved/);
    expect(intona(['diff', NAME], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('100 ms later'),
    });
    intona(['git-setup', '--remove'], { cwd });
    expect(git('diff').stdout).toContain('Binary files');
  });

  test('two splits merge, with the right count, in our encoding', () => {
    const { status, bytes } = repository().merge(
      utf16(tier('0 0.5 "你"', '0.5 1 "x"', '1 2 "b"', '2 3 "c"', '3 4 "d"')),
      Buffer.from(tier('0 1 "你"', '1 2 "b"', '2 3 "c"', '3 3.5 "d"', '3.5 4 "好"').replaceAll('\n', '\r\n')),
    );
    expect([status, bytes]).toEqual([
      0,
      utf16(tier('0 0.5 "你"', '0.5 1 "x"', '1 2 "b"', '2 3 "c"', '3 3.5 "d"', '3.5 4 "好"')),
    ]);
  });

  test('a true conflict stops the merge, is named, and keeps both sides', () => {
    const { cwd, git, merge } = repository();
    const { status, stderr } = merge(utf16(base.replace('"b"', '"x"')), utf16(base.replace('"b"', '"y"')));
    expect([status, git('status', '--short').stdout.slice(0, 2)]).toEqual([1, 'UU']);
    expect(stderr).toContain('conflict in tier "words" at 1.000–2.000 s: we have "x" and they "y", for "b"');
    const { tiers } = intona(['convert', NAME, '--to', 'json'], { cwd }).json();
    expect(tiers.map(({ items }) => items[1])).toEqual([
      [1, 2, 'x'],
      [1, 2, 'y'],
    ]);
  });
});

describe('merge', () => {
  const merge = (files: Record<string, string | Buffer>) => {
    const cwd = tempFolder(files);
    return {
      ...intona(['merge', 'base', 'ours', 'theirs', '--out', 'ours'], { cwd }),
      bytes: readFileSync(join(cwd, 'ours')),
    };
  };
  const plain = base.replace('你', 'a');

  test('keeps the legacy encoding that intona.json names', () => {
    const files = {
      base,
      ours: iconv.encode(base.replace('"b"', '"好"'), 'gbk'),
      theirs: utf16(base.replace('"d"', '"吗"')),
    };
    const merged = iconv.encode(base.replace('"b"', '"好"').replace('"d"', '"吗"'), 'gbk');
    expect(merge({ ...files, 'intona.json': '{ "encoding": "gbk" }' })).toMatchObject({
      status: 0,
      bytes: merged,
    });
  });

  test('does not guess the encoding of their labels where ours is plain ASCII', () => {
    const withTheirs = (text: string) => iconv.encode(text.replace('"d"', '"吗"'), 'gbk');
    const ours = plain.replace('"b"', '"x"');
    expect(merge({ base: plain, ours, theirs: withTheirs(plain) }).bytes).toEqual(withTheirs(ours));
  });

  test.each([
    ['a label that our encoding lacks', plain.replace('"d"', '"吗"'), 'has no "吗"'],
    ["another recording's grid", tier('0 0.7 "p"', '0.7 1.9 "q"', '1.9 2.6 "r"'), 'not versions of one grid'],
    ['other tiers', grid({ tones: ['4 "H*"'] }), 'no tier in common'],
    ['a grid that is cut short', plain.slice(0, -40), 'theirs:'],
  ])('refuses %s, and changes nothing', (_, theirs, cause) => {
    const ours = Buffer.from(plain.replace('"a"', '"é"'), 'latin1');
    expect(merge({ base: plain, ours, theirs })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
      bytes: ours,
    });
  });
});

describe('two folders', () => {
  const folders = () =>
    tempFolder({
      'a/s/1.TextGrid': base,
      'b/s/1.textgrid': utf16(base.replace('"b"', '"c"')),
      'a/2.TextGrid': base,
      'b/2.TextGrid': base,
      'a/3.TextGrid': base,
      'a/4.TextGrid': base,
      'b/4.TextGrid': tier('0 9 "other"'),
    });

  test('diff pairs the files by their paths', () => {
    const { differences } = intona(['diff', 'a', 'b', '--format', 'json'], { cwd: folders() }).json();
    expect(differences).toContainEqual(
      expect.objectContaining({ file: 'b/s/1.textgrid', kind: 'label-changed' }),
    );
    expect(differences).toContainEqual(
      expect.objectContaining({ file: 'a/3.TextGrid', kind: 'tier-removed' }),
    );
  });

  test('agree pools the pairs, and names what it leaves out', () => {
    const run = intona(['agree', 'a', 'b', '--format', 'json'], { cwd: folders() });
    expect(run.status).toBe(1);
    expect(run.json()).toMatchObject({
      files: 2,
      tiers: [{ tier: 'words', items: 8, agreement: 7 / 8, kappa: expect.closeTo(5 / 6) }],
      disagreements: [{ fileA: 'a/s/1.TextGrid', fileB: 'b/s/1.textgrid', kind: 'label', start: 1, end: 2 }],
      notes: [
        expect.stringContaining('a/3.TextGrid has no partner'),
        expect.stringContaining('not of one recording'),
      ],
    });
  });
});

describe('agree', () => {
  const agree = (...args: string[]) => {
    const text = grid({ anna: ['0 1 "S"', '1 2 "W"'], ben: ['0 1 "S"', '1 2 "S"'], tones: ['1 "H*"'] });
    return intona(['agree', 'a.TextGrid', 'a.TextGrid', ...args], {
      cwd: tempFolder({ 'a.TextGrid': text }),
    });
  };

  test("pairs grids that end in their annotators' initials", () => {
    const text = grid({ words: ['0 1 "a"'] });
    const cwd = tempFolder(
      Object.fromEntries(['a/1_JS', 'a/2_JS', 'b/1_MK', 'b/2_MK'].map((name) => [`${name}.TextGrid`, text])),
    );
    expect(intona(['agree', 'a', 'b', '--format', 'json'], { cwd }).json().files).toBe(2);
  });

  test('compares two tiers of one file', () =>
    expect(agree('--tier', 'anna=ben').stdout).toMatch(
      /A "W", B "S"[^]*anna = ben +2 +0\.500 +0\n[^]*1 disagreement\n$/,
    ));

  test.each([
    [['--tier', 'carl'], 'has no tier "carl", only "anna", "ben", "tones"'],
    [['--tier', 'anna=tones'], 'has intervals, and "tones" of a.TextGrid has points'],
    [['--tolerance', '20'], '20 ms is 0.02'],
  ])('names the cause for %s', (args, cause) =>
    expect(agree(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) }),
  );
});
