import { LRUCache } from 'lru-cache';
import { toBase64 } from '../../base/base64';
import { messageOf, UserError } from '../../base/errors';
import { type Sources, TIMELINE_PREFIX, type TimelineRequests } from '../../protocol/timeline';
import {
  correctPitch,
  editsFromPraat,
  flagsOf,
  labelSpan,
  octaveErrorsOf,
  recordingOf,
  soundOf,
  tileOf,
  timelinePitch,
  timelinePitchPanel,
  tierChanges,
  timelineGrid,
  timelineGridAround,
  timeOfText,
  vocabularyOf,
  wholeGrid,
} from '../../service/timeline';
import type { Grid } from '../../textgrid/grid';
import { quickToApply } from '../editing/quick-edits';
import type { Session } from '../session';
import { registerCharts } from '../timeline/charts';
import { requireSound, whyNoSound } from '../timeline/restricted';

/** The versions that timelines were last sent, against which the next are sent as changes. */
const MOST_SHOWN_GRIDS = 3;
const SHOWN_FOR_MS = 600_000;

type Answer<Name extends keyof TimelineRequests> = ReturnType<TimelineRequests[Name]>;

export function registerTimeline(session: Session): void {
  const { corpus, documents, analysis } = session;
  const on = <Name extends keyof TimelineRequests>(
    name: Name,
    handler: (
      params: Parameters<TimelineRequests[Name]>[0],
      path: string,
    ) => Answer<Name> | Promise<Answer<Name>>,
  ): void =>
    session.router.answer(TIMELINE_PREFIX + name, (params: Parameters<TimelineRequests[Name]>[0]) =>
      handler(params, session.pathOf(params.uri)),
    );
  const versionOf = (uri: string): number => documents.get(uri)?.version ?? 0;

  const shown = new LRUCache<string, Grid>({ max: MOST_SHOWN_GRIDS, ttl: SHOWN_FOR_MS, ttlAutopurge: true });
  on('grid', ({ uri, since, around }, path) => {
    const [annotation, version] = [corpus.annotation(path), versionOf(uri)];
    if (around !== undefined) return { ...timelineGridAround(annotation, around), version: -1 };
    const earlier = shown.get(`${since} ${uri}`);
    shown.set(`${version} ${uri}`, annotation.grid);
    return { ...timelineGrid(annotation, earlier), version, since: earlier && since };
  });
  on('edit', ({ uri, version, changes }, path) => {
    if (version !== versionOf(uri))
      throw new UserError('Nothing was edited: the text changed at the same moment.');
    const grid = wholeGrid(corpus.annotation(path));
    const edits = quickToApply(grid.text, corpus.annotation(path).editsFor(changes));
    return edits.map(({ start, end, text }) => ({ from: start, to: end, text }));
  });
  on('planTier', (request, path) => tierChanges(wholeGrid(corpus.annotation(path)), request));
  on('nextGrid', ({ direction }, path) => {
    const paths = corpus.files.grid;
    const next = paths.includes(path) ? paths[paths.indexOf(path) + direction] : undefined;
    return next === undefined ? null : session.uriOf(next);
  });
  on('textForPraat', (_, path) => wholeGrid(corpus.annotation(path)).text);
  on('takeFromPraat', async ({ before, after }, path) => {
    const annotation = corpus.annotation(path);
    const { edits, conflicts } = editsFromPraat(
      annotation,
      Buffer.from(before, 'base64'),
      Buffer.from(after, 'base64'),
    );
    if (edits.length > 0) await session.rewriter.edit(annotation, edits, 'Changes from Praat');
    return conflicts;
  });
  on('placeAt', ({ uri, from, to }, path) => {
    const time = timeOfText(corpus.annotation(path).grid, { start: from, end: to });
    return time ? { uri, ...time } : null;
  });
  on('labelRange', ({ tier, item }, path) => {
    const span = labelSpan(corpus.annotation(path).grid, tier, item);
    return span ? { from: span.start, to: span.end } : null;
  });
  on('vocabulary', ({ tier }, path) => vocabularyOf(corpus.annotation(path), tier, analysis.inventory));
  on('flags', (_, path) => {
    const { results } = analysis;
    const inText = results.flagsOf(path).flatMap(({ finding }) => {
      const placed = results.placed(finding);
      return finding.isInPassage ? { ...finding, ...placed, uri: session.uriOf(placed.file) } : [];
    });
    return [...flagsOf(corpus.annotation(path), results.of(path)), ...inText].sort(
      (a, b) => a.start - b.start,
    );
  });

  // Decoders and signal code load with the first request for sound.
  const onSound: typeof on = (name, handler) =>
    on(name, (...request) => {
      requireSound(session);
      return handler(...request);
    });
  on('sources', async (_, path): Promise<Sources> => {
    const silence = whyNoSound(session);
    if (silence) return { silence };
    const { pitchPath } = corpus.entry(path);
    const pitchFile = pitchPath && session.uriOf(pitchPath);
    try {
      const { path: audioPath, mp3, ...info } = await recordingOf(corpus, path);
      const praatLagSec = mp3?.clock === 'original' ? mp3.praatLagSec : 0;
      return { pitchFile, audio: { ...info, praatLagSec, uri: session.uriOf(audioPath) } };
    } catch (error) {
      return { pitchFile, silence: messageOf(error) };
    }
  });
  onSound('tile', (query, path) => tileOf(corpus, path, query));
  onSound('sound', async (query, path) => toBase64(await soundOf(corpus, path, query)));
  onSound('pitchPanel', (query, path) => timelinePitchPanel(corpus, path, query));
  onSound('pitch', (query, path) => timelinePitch(corpus, path, query));
  onSound('octaveErrors', ({ channel }, path) => octaveErrorsOf(corpus, path, channel));
  onSound('correctPitch', async ({ correction, ...query }, path) => {
    const { path: target, before, after, ...outcome } = await correctPitch(corpus, path, query, correction);
    return {
      ...outcome,
      uri: session.uriOf(target),
      before: before && toBase64(before),
      after: toBase64(after),
    };
  });
  on('pitchFileChanged', (_, path) => {
    corpus.rescan();
    session.corpus.revisions.touch(path);
    return null;
  });
  registerCharts(session);
}
