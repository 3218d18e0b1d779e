import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import * as v from 'valibot';
import { type Config, configSchema } from '../base/config';
import { parseJson, spanOf } from '../base/json';
import type { Span } from '../base/span';

export const CONFIG_FILE = 'intona.json';

export interface ConfigFile {
  readonly text: string;
  /** Empty when the file has a fault: half a configuration could mislead. */
  readonly config: Config;
  readonly fault?: { readonly span: Span; readonly message: string };
}

/** Comments and trailing commas pass, as in VS Code's own settings. */
export function parseConfig(text: string): ConfigFile {
  const faulty = (at: Node, message: string): ConfigFile => ({
    text,
    config: {},
    fault: { span: spanOf(at), message },
  });
  const { tree, fault } = parseJson(text);
  if (!tree) return { text, config: {}, fault };
  if (tree.type !== 'object') return faulty(tree, 'The settings must be a JSON object');

  const result = v.safeParse(configSchema, getNodeValue(tree));
  if (result.success) return { text, config: result.output };
  const [issue] = result.issues;
  const keys = (issue.path ?? []).map((step) => step.key as string | number);
  const cause = issue.expected === 'never' ? 'is not a setting' : `has the wrong value. ${issue.message}`;
  return faulty(findNodeAtLocation(tree, keys) ?? tree, `"${keys.join('.')}" ${cause}`);
}
