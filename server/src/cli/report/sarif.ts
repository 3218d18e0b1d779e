import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageVersion } from '../../host/package';
import type { Finding } from '../../protocol/finding';
import { allRuleInfo } from '../../rules';
import { displayPath } from '../output';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

/** A SARIF 2.1.0 log, as code-scanning services read it. */
export function toSarif(findings: readonly Finding[]): object {
  const rules = allRuleInfo.map(({ id, why, fix, severity }) => ({
    id,
    shortDescription: { text: id[0].toUpperCase() + id.slice(1).replaceAll('-', ' ') },
    fullDescription: { text: why },
    help: { text: fix ? `${why} Fix: ${fix}` : why },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.map(
    ({ file, line, column, endLine, endColumn, rule, severity, message, ...properties }) => ({
      ruleId: rule,
      level: LEVELS[severity],
      message: { text: message },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(displayPath(file)) },
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
      properties,
    }),
  );
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Intona', version: packageVersion(), rules } },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split(sep).map(encodeURIComponent).join('/');
}
