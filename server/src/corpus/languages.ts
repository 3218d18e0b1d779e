import { dirname, relative, sep } from 'node:path';
import { groupBy } from '../base/collections';
import type { Config, InferredLanguage } from '../base/config';
import { attempt } from '../base/errors';
import { type GridEvidence, inferLanguage } from '../languages';
import { languageEvidence } from '../prosody/language-evidence';
import { Annotation } from './annotation';
import { type SampledTier, usualRoles } from './usual-roles';
import type { Workspace } from './workspace';

/** Grids that are read, from all over the corpus, and at least from each of its folders. */
const [SAMPLE_SIZE, MIN_FOLDER_SAMPLE] = [48, 3];
/** Where few grids have tones yet, the sample is so many times larger, so that it holds each tone. */
const PARTLY_TONED_GROWTH = 20;
/** More folders than this are speakers or sessions, not languages. */
const MAX_FOLDERS = 40;
/** Bounds the sample of long grids. A grid that is larger by itself has evidence enough of its own. */
const MAX_SAMPLED_BYTES = 1_000_000;

/**
 * Each grid's settings, with the language and the tier roles that a sample of the whole corpus shows. Each top folder, and each
 * `intona.json`, may have a language of its own.
 */
export function inferLanguages(
  workspace: Workspace,
  paths: readonly string[],
  declared: (path: string) => Config,
): Map<string, Config> {
  const configs = new Map<string, Config>();
  for (const [config, own] of groupBy(paths, declared)) {
    const folders = topFolders(own);
    const sampled = (growth: number): ReturnType<typeof evidenceAt>[] =>
      folders.map((files) => {
        const affordable = Math.min(SAMPLE_SIZE, MAX_SAMPLED_BYTES / (workspace.stat(files[0])?.size ?? 0));
        const count = Math.max(MIN_FOLDER_SAMPLE, Math.floor(affordable / folders.length));
        return spread(files, growth * count).flatMap((path) => evidenceAt(workspace, path, config));
      });
    let samples = sampled(1);
    let whole = inferLanguage(samples.flat(), config);
    if (whole.isPartlyToned) whole = inferLanguage((samples = sampled(PARTLY_TONED_GROWTH)).flat(), config);
    const kindAt = (folder: number): string =>
      kindOf(folders.length > 1 ? inferLanguage(samples[folder], config) : whole) ||
      kindOf({ languages: whole.languages });
    for (const alike of groupBy(folders.keys(), kindAt).values()) {
      const sample = alike.flatMap((folder) => samples[folder]);
      if (sample.length === 0) continue;
      const completed = {
        ...config,
        usualRoles: usualRoles(sample.flatMap(({ tiers }) => tiers)),
        inferred: alike.length === folders.length ? whole : inferLanguage(sample, config),
      };
      for (const path of alike.flatMap((folder) => folders[folder])) configs.set(path, completed);
    }
  }
  return configs;
}

/** The same for folders that can pool their evidence; empty where there is none. */
function kindOf({ languages, toneGround = '' }: InferredLanguage): string {
  return languages.map(({ id }) => id).join() + toneGround.replace(/\d/g, '');
}

/** Sorted paths, by their folder just below the one that holds them all. */
function topFolders(paths: readonly string[]): string[][] {
  let common = dirname(paths[0]);
  while (relative(common, paths[paths.length - 1]).startsWith(`..${sep}`)) common = dirname(common);
  const folders = groupBy(paths, (path) => path.slice(0, path.indexOf(sep, common.length + 1) + 1));
  return folders.size > MAX_FOLDERS ? [[...paths]] : [...folders.values()];
}

function spread(paths: readonly string[], count: number): string[] {
  if (paths.length <= count) return [...paths];
  return Array.from({ length: count }, (_, at) => paths[Math.floor((at * paths.length) / count)]);
}

function evidenceAt(
  workspace: Workspace,
  path: string,
  config: Config,
): (GridEvidence & { tiers: SampledTier[] })[] {
  if ((workspace.stat(path)?.size ?? Infinity) > MAX_SAMPLED_BYTES) return [];
  // A file that cannot be read has a finding of its own.
  const { grid, layout } = attempt(() => Annotation.load(workspace, path, config)) ?? {};
  if (!grid || !layout) return [];
  const tiers = layout.tiers.map((reading, tier) => ({ ...reading, labels: grid.tiers[tier].labels }));
  return [{ ...languageEvidence(grid, layout, config), tiers }];
}
