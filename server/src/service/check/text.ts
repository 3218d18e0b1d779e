import type { Config } from '../../base/config';
import { messageOf } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { type GridSummary, summariseGrid } from '../../corpus/inventory';
import { SourceText } from '../../corpus/source-text';
import type { Finding } from '../../protocol/finding';
import { textRules } from '../../rules';
import { invalidConfig, unreadableFile } from '../../rules/file-faults';
import { fileFinding, runRules, toFinding } from './findings';

export interface TextCheck {
  readonly findings: Finding[];
  /** Absent where the file could not be read. */
  readonly summary?: GridSummary;
}

export function checkText(annotation: Annotation): TextCheck {
  return { findings: runRules(textRules, annotation), summary: summariseGrid(annotation.grid) };
}

export function unreadable(path: string, config: Config, error: unknown): TextCheck {
  return {
    findings: fileFinding(path, unreadableFile, `The file cannot be read: ${messageOf(error)}`, config),
  };
}

/** Folders that could not be listed, and faults in the intona.json files that have been met. */
export function checkSetUp(corpus: Corpus): Finding[] {
  return [
    ...corpus.files.unreadableFolders.flatMap(({ path, cause }) =>
      fileFinding(path, unreadableFile, `The folder cannot be read: ${cause}`, corpus.config(path)),
    ),
    ...[...corpus.configFiles.loaded].flatMap(([path, { text, fault }]) =>
      fault ? [toFinding(new SourceText(path, text), invalidConfig, fault, {})] : [],
    ),
  ];
}
