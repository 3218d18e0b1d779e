// Writes the JSON schema of intona.json: `npm run regenerate`.
import { writeFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { format, resolveConfig } from 'prettier';
import { configSchema } from '../server/src/base/config';
import { allRuleInfo } from '../server/src/rules';
import type { RuleInfo } from '../server/src/rules/rule';

export const SCHEMA_PATH = 'syntaxes/intona.schema.json';

export function configJsonSchema(rules: readonly RuleInfo[]): object {
  const schema = toJsonSchema(configSchema);
  const severities = schema.properties?.rules;
  if (typeof severities !== 'object') throw new Error('The configuration has no "rules" setting');
  // Naming each rule lets an editor complete its id and show its reason.
  const reference = { $ref: '#/definitions/severity' };
  const byId = rules.map(({ id, why }) => [id, { markdownDescription: why, allOf: [reference] }]);
  return {
    title: 'Intona configuration',
    allowComments: true,
    allowTrailingCommas: true,
    ...schema,
    definitions: { severity: severities.additionalProperties },
    properties: {
      ...schema.properties,
      rules: { ...severities, additionalProperties: reference, properties: Object.fromEntries(byId) },
    },
  };
}

if (import.meta.filename === process.argv[1]) {
  const style = { ...(await resolveConfig(SCHEMA_PATH)), parser: 'json' };
  writeFileSync(SCHEMA_PATH, await format(JSON.stringify(configJsonSchema(allRuleInfo)), style));
}
