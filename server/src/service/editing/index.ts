import type { Workspace } from '../../corpus/workspace';
import type { SyntaxTrees } from './syntax-trees';

export { boundaryNumbersAt } from './boundary';
export { offeredCommands, planCommand, spanOfFocus } from './commands';
export { suggestionsAt } from './completion';
export { MAX_WHOLE_LENGTH } from './excerpt';
export { explainLabel } from './explain';
export { hintsIn } from './hints';
export { displayName, formatTimes, outline, type OutlineEntry } from './outline';
export {
  type DiskResult,
  hasUnsavedChanges,
  isFragileInEditor,
  renameOnDisk,
  type Rewrite,
  undoRewrites,
} from './rename-on-disk';
export type { Focus } from './plan';
export { scanGrids } from './scan';
export { searchSymbols } from './symbols';
export type { Capture, SyntaxTrees } from './syntax-trees';
export { findTarget, type Target } from './target';
export { parseTime } from './time';
export { renameEdits, subjectOf, usesIn, visitUses } from './uses';

/** Tree-sitter loads on first use, so that it never delays a diagnostic. */
export async function loadSyntaxTrees(workspace: Workspace): Promise<SyntaxTrees> {
  return (await import('./syntax-trees')).SyntaxTrees.load(workspace);
}
