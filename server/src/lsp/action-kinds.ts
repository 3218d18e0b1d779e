import type { CodeActionContext } from 'vscode-languageserver';

/** Whether a request for code actions wants those of a kind. Asking for `refactor` also asks for `refactor.rewrite`. */
export function isWanted({ only }: CodeActionContext, kind: string, byDefault = true): boolean {
  return only?.some((asked) => asked === '' || `${kind}.`.startsWith(`${asked}.`)) ?? byDefault;
}
