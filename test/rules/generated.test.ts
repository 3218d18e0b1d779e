import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configJsonSchema, SCHEMA_PATH } from '../../scripts/config-schema';
import { rulesDoc } from '../../scripts/rules-doc';
import { allRuleInfo } from '../../server/src/rules';

test('docs/rules.md is current; if not, run `npm run regenerate`', () =>
  expect(readFileSync('docs/rules.md', 'utf8')).toBe(rulesDoc(allRuleInfo)));

test('the schema of intona.json is current; if not, run `npm run regenerate`', () =>
  expect(JSON.parse(readFileSync(SCHEMA_PATH, 'utf8'))).toEqual(configJsonSchema(allRuleInfo)));

test('each rule has an id of its own that can be a link', () => {
  const ids = allRuleInfo.map(({ id }) => id);
  expect([...new Set(ids)].filter((id) => /^[a-z][a-z\d-]+$/.test(id))).toEqual(ids);
});
