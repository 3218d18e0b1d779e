import { basename, dirname } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Config } from '../../base/config';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { CompanionText, Passage } from '../../corpus/companion-text';
import type { Corpus } from '../../corpus/corpus';
import { stemOf } from '../../corpus/file-kinds';
import { SourceText } from '../../corpus/source-text';
import { COMPANION_FORMATS, formatOf } from '../../formats';
import type { CompanionFormat } from '../../formats/format';
import type { Finding } from '../../protocol/finding';
import { missingPart, unreadableFile } from '../../rules/file-faults';
import type { Problem, Rule, RuleInfo } from '../../rules/rule';
import { fileFinding, isOn, runRules, toFinding } from '../check/findings';
import { placeInCompanion } from './place';

/** Past this many of a kind, ids are counted and not listed: only a sample of the corpus is at hand. */
const MAX_LISTED = 500;

type LineProblem = Problem & { readonly id?: string };

/** Passages without a grid that had no finding. Each keystroke in a text looks at all of them. */
const cleanPassagesOf = (): LRUCache<string, true> => new LRUCache({ max: 200_000 });

/** The findings go by the grid's path, and their lines count from the passage's own. */
export async function checkPassage(annotation: Annotation, passage: string): Promise<Finding[]> {
  const rules = (await annotation.format.companion?.rulesFor(passage, annotation)) ?? [];
  return runInPassage(rules, annotation.path, passage, annotation.config);
}

/** What concerns the companion texts as wholes. A passage that has a grid is checked with that grid. */
export async function checkCompanions(corpus: Corpus): Promise<Finding[]> {
  const { texts, failures } = corpus.companions;
  // A text that lies outside the folders named serves their files, and is not itself being checked.
  const own = texts.filter(({ path }) => corpus.contains(path));
  return [
    ...(await Promise.all(own.map((text) => checkText(corpus, text)))).flat(),
    ...COMPANION_FORMATS.flatMap((format) => findUnjoined(corpus, format)),
    ...[...failures].flatMap(([path, cause]) =>
      fileFinding(path, unreadableFile, `The text is not used. ${cause}`, corpus.config(path)),
    ),
  ];
}

function runInPassage(rules: Rule<unknown>[], path: string, passage: string, config: Config): Finding[] {
  const findings = runRules(rules, Object.assign(new SourceText(path, passage), { config }));
  return findings.map((finding) => ({ ...finding, isInPassage: true }));
}

async function checkText(corpus: Corpus, source: CompanionText): Promise<Finding[]> {
  const { format, path } = source;
  const { terms } = format;
  const config = corpus.config(path);
  const report = (rule: RuleInfo, problems: LineProblem[]): Finding[] =>
    isOn(rule, config)
      ? capped(problems.map((problem) => ({ ...toFinding(source, rule, problem, config), id: problem.id })))
      : [];
  const atId = ({ id, text, start: passageStart }: Passage, fault: string): LineProblem => {
    const start = passageStart + text.indexOf(id);
    return { span: { start, end: start + id.length }, message: `${id} ${fault}`, id };
  };

  const grids = corpus.companions.gridsOf(path);
  const stems = new Set(gridsIn(corpus, format).map(stemOf));
  const message = `This line is not used: a ${terms.text} has ${format.shape}`;
  const unused: Problem[] = source.strays.map((span) => ({ span, message }));
  const alone: Passage[] = [];
  for (const passage of source.passages) {
    const first = source.passage(passage.id) ?? passage;
    if (first !== passage) unused.push(atId(passage, `is already on line ${first.line + 1}, which is used`));
    else if (grids.has(passage.id)) continue;
    else if (stems.has(passage.id))
      unused.push(atId(passage, `is also in another ${terms.text}, which is used`));
    else alone.push(passage);
  }

  const recorded = new Set(corpus.files.audio.map(stemOf));
  const missing = alone.map((passage) => {
    const lacksAudio = recorded.size > 0 && !recorded.has(passage.id);
    return atId(passage, `has no ${terms.grid}${lacksAudio ? ' and no recording' : ''}`);
  });
  // A text that comes without any times is a choice, not thousands of faults.
  const which =
    missing.length > 1 ? `any of these ${countOf(missing.length, terms.passage)}` : `this ${terms.passage}`;
  const summary: LineProblem[] = missing.slice(0, 1).map((problem) => ({
    ...problem,
    severity: 'info',
    message: `No ${terms.grid} was found for ${which}, so only the text is checked`,
  }));

  const findings = [
    ...report(format.lineRule, unused),
    ...report(missingPart, stems.size === 0 ? summary : missing),
  ];
  const cleanPassages = corpus.queries.ask(cleanPassagesOf, corpus);
  for (const passage of alone.filter(({ text }) => !cleanPassages.has(text))) {
    const found = runInPassage(await format.rulesFor(passage.text), path, passage.text, config);
    if (found.length === 0 && !config.rules) cleanPassages.set(passage.text, true);
    findings.push(...found.map((finding) => placeInCompanion(finding, passage)));
  }
  return findings;
}

/** Grids that have no passage, and texts that are of no use where one should be. */
function findUnjoined(corpus: Corpus, format: CompanionFormat): Finding[] {
  const { companions, files } = corpus;
  const { terms } = format;
  const grids = gridsIn(corpus, format);
  if (grids.length === 0) return [];
  const report = (path: string, fault: string): Finding[] =>
    fileFinding(path, missingPart, `${stemOf(path)} has ${fault}`, corpus.config(path));
  const accompanied = grids.filter((path) => companions.textsFor(path).length > 0);
  const unwritten = accompanied
    .filter((path) => !companions.passageOf(path))
    .flatMap((path) => report(path, `no ${terms.passage} in ${basename(companions.textsFor(path)[0])}`));

  // A folder where a text is expected may hold notes too.
  const served = new Set(files.text.filter((path) => companions.has(path)).map(dirname));
  const message = `This is not used as a ${terms.text}. That has ${format.shape}`;
  const unrecognised = files.text
    .filter((path) => format.matches(path) && !served.has(dirname(path)))
    .flatMap((path) => fileFinding(path, format.lineRule, message, corpus.config(path)));
  return [unwritten, unrecognised].flatMap(capped);
}

function gridsIn(corpus: Corpus, format: CompanionFormat): string[] {
  return corpus.files.grid.filter((path) => formatOf(path).companion === format);
}

function capped(findings: Finding[]): Finding[] {
  const listed = findings.slice(0, MAX_LISTED);
  const unlisted = findings.length - listed.length;
  if (unlisted > 0) listed[MAX_LISTED - 1].message += ` (and ${countOf(unlisted, 'other')})`;
  return listed;
}
