import { basename, dirname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { countOf } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import type { ProsodyText, SentenceEntry } from '../../corpus/delivery/prosody-text';
import { MAX_SENTENCE_LENGTH } from '../../corpus/delivery/sentence';
import { isPhoneFile, stemOf } from '../../corpus/file-kinds';
import type { Finding } from '../../protocol/finding';
import { missingPart, prosodyLine } from '../../rules/delivery';
import { unreadableFile } from '../../rules/file-faults';
import type { Problem, RuleInfo } from '../../rules/rule';
import { fileFinding, isOn, toFinding } from '../check/findings';
import { placeInText } from './place';
import { checkSentence } from './sentence-context';

/** Past this many of a kind, ids are counted and not listed: only a sample of the delivery is at hand. */
const MAX_LISTED = 500;

type LineProblem = Problem & { readonly id?: string };

/** Sentences without a phone file that had no finding. Each keystroke in a text looks at all of them. */
const cleanSentences = new LRUCache<string, true>({ max: 200_000 });

/** What concerns a delivery as a whole. A sentence that has a phone file is checked with that file. */
export function checkDeliveries(corpus: Corpus): Finding[] {
  const { deliveries } = corpus;
  const texts = deliveries.paths.flatMap((path) => deliveries.read(path) ?? []);
  return [
    // A text that lies outside the folders named serves their files, and is not itself being checked.
    ...texts.filter(({ path }) => corpus.contains(path)).flatMap((text) => checkText(corpus, text)),
    ...findUnwritten(corpus),
    ...findUnrecognised(corpus),
    ...[...deliveries.failures].flatMap(([path, cause]) =>
      fileFinding(path, unreadableFile, `The prosody text is not used. ${cause}`, corpus.config(path)),
    ),
  ];
}

function checkText(corpus: Corpus, source: ProsodyText): Finding[] {
  const config = corpus.config(source.path);
  const report = (rule: RuleInfo, problems: LineProblem[]): Finding[] =>
    isOn(rule, config)
      ? capped(problems.map((problem) => ({ ...toFinding(source, rule, problem, config), id: problem.id })))
      : [];
  const atId = (entry: SentenceEntry, fault: string): LineProblem => {
    const start = entry.start + entry.text.indexOf(entry.id);
    return { span: { start, end: start + entry.id.length }, message: `${entry.id} ${fault}`, id: entry.id };
  };

  const files = corpus.deliveries.filesOf(source.path);
  const stems = new Set(corpus.files.grid.filter(isPhoneFile).map(stemOf));
  const unused: Problem[] = source.strays.map((span) => ({
    span,
    message: 'This line is neither an id with its sentence nor the pinyin after one',
  }));
  const alone: SentenceEntry[] = [];
  for (const entry of source.entries) {
    const first = source.entry(entry.id) ?? entry;
    if (first !== entry) unused.push(atId(entry, `is already on line ${first.line + 1}, which is used`));
    else if (entry.text.length > MAX_SENTENCE_LENGTH)
      unused.push(atId(entry, `has more than ${countOf(MAX_SENTENCE_LENGTH, 'character')}, the limit`));
    else if (files.has(entry.id)) continue;
    else if (stems.has(entry.id)) unused.push(atId(entry, 'is also in another prosody text, which is used'));
    else alone.push(entry);
  }

  const recorded = new Set(corpus.files.audio.map(stemOf));
  const missing = alone.map((entry) => {
    const lacksAudio = recorded.size > 0 && !recorded.has(entry.id);
    return atId(entry, `has no .interval file${lacksAudio ? ' and no recording' : ''}`);
  });
  // A text that comes without any times is a choice, not thousands of faults.
  const summary: LineProblem[] = missing.slice(0, 1).map(({ span, id }) => ({
    span,
    id,
    severity: 'info',
    message: `No .interval file was found for ${missing.length > 1 ? `any of these ${missing.length} sentences` : 'this sentence'}, so only the text is checked`,
  }));
  return [
    ...report(prosodyLine, unused),
    ...report(missingPart, stems.size === 0 ? summary : missing),
    ...alone.flatMap((entry) => {
      if (cleanSentences.has(entry.text)) return [];
      const findings = checkSentence(source.path, entry.text, config);
      if (findings.length === 0 && !config.rules) cleanSentences.set(entry.text, true);
      return findings.map((finding) => placeInText(finding, { source, entry }));
    }),
  ];
}

/** A folder that is named for prosody may hold notes too, but beside phone files one of its texts should be of use. */
function findUnrecognised(corpus: Corpus): Finding[] {
  const { deliveries, files } = corpus;
  const served = new Set(files.text.filter((path) => deliveries.isMeant(path)).map(dirname));
  const message =
    'This is not used as a prosody text. That has an id, a tab and a sentence with marks such as #1 on one line, and the pinyin on the next';
  return (files.grid.some(isPhoneFile) ? files.text : [])
    .filter((path) => !served.has(dirname(path)))
    .slice(0, MAX_LISTED)
    .flatMap((path) => fileFinding(path, prosodyLine, message, corpus.config(path)));
}

/** Phone files and recordings whose ids no prosody text has. */
function findUnwritten(corpus: Corpus): Finding[] {
  const { deliveries, files } = corpus;
  const report = (path: string, fault: string): Finding[] =>
    fileFinding(path, missingPart, `${stemOf(path)} has ${fault}`, corpus.config(path));
  const delivered = files.grid.filter(
    (path) => isPhoneFile(path) && deliveries.textsFor(dirname(path)).length > 0,
  );
  const unwritten = delivered
    .filter((path) => !deliveries.find(path))
    .flatMap((path) => report(path, `no sentence in ${basename(deliveries.textsFor(dirname(path))[0])}`));

  const audioFolders = new Set(delivered.map((path) => dirname(corpus.entry(path).audioPath ?? '')));
  const stems = new Set(files.grid.map(stemOf));
  const texts = deliveries.paths.flatMap((path) => deliveries.read(path) ?? []);
  const unlabelled = files.audio
    .filter((path) => audioFolders.has(dirname(path)) && !stems.has(stemOf(path)))
    .filter((path) => !texts.some((text) => text.entry(stemOf(path))))
    .flatMap((path) => report(path, 'a recording, but no sentence and no .interval file'));
  return [...capped(unwritten), ...capped(unlabelled)];
}

function capped(findings: Finding[]): Finding[] {
  const listed = findings.slice(0, MAX_LISTED);
  const unlisted = findings.length - listed.length;
  if (unlisted > 0) listed[MAX_LISTED - 1].message += ` (and ${countOf(unlisted, 'other')})`;
  return listed;
}
