import { closest } from 'fastest-levenshtein';
import type { Config } from '../../base/config';
import { messageOf } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import type { ConfigFile } from '../../corpus/config-file';
import type { Corpus } from '../../corpus/corpus';
import { type GridSummary, summariseGrid } from '../../corpus/inventory';
import { SourceText } from '../../corpus/source-text';
import type { Finding } from '../../protocol/finding';
import { allRuleInfo, textRules } from '../../rules';
import { invalidConfig, unreadableFile } from '../../rules/file-faults';
import type { Problem } from '../../rules/rule';
import { checkPassage } from '../companions/check';
import { fileFinding, runRules, toFinding } from './findings';

export interface TextCheck {
  readonly findings: Finding[];
  /** Absent where the file could not be read. */
  readonly summary?: GridSummary;
}

/** @param passage The grid's part of a companion text, which is checked with it. */
export async function checkGrid(annotation: Annotation, passage: string | undefined): Promise<TextCheck> {
  const findings = runRules(textRules, annotation);
  if (passage) findings.push(...(await checkPassage(annotation, passage)));
  return { findings, summary: summariseGrid(annotation.grid) };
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
    ...[...corpus.configFiles.loaded].flatMap(([path, file]) =>
      problemsOf(file).map((problem) =>
        toFinding(new SourceText(path, file.text), invalidConfig, problem, {}),
      ),
    ),
  ];
}

function problemsOf({ text, config, fault }: ConfigFile): Problem[] {
  if (fault) return [fault];
  const named = [...Object.keys(config.rules ?? {}), ...Object.keys(config.suspicion ?? {})];
  return named
    .filter((id) => !allRuleInfo.some((rule) => rule.id === id))
    .map((id) => {
      const start = Math.max(0, text.indexOf(JSON.stringify(id)));
      const nearest = closest(
        id,
        allRuleInfo.map((rule) => rule.id),
      );
      return {
        span: { start, end: start + id.length + 2 },
        message: `There is no rule "${id}". The nearest is "${nearest}"`,
      };
    });
}
