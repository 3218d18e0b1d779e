import { InlayHintRequest } from 'vscode-languageserver';
import {
  describeExpectations,
  describePending,
  drawFlag,
  nameExpectation,
  offerExamples,
  opinionOf,
} from '../../service/models';
import { addHoverSection } from '../hover';
import type { Session } from '../session';
import { NEAR_EDGE_SEC } from '../../base/tolerances';

/** What the models think of a label, in hovers and inlay hints. */
export function registerOpinions(session: Session): void {
  const { analysis, corpus } = session;

  addHoverSection(session, (annotation, place) => {
    const opinion = opinionOf(corpus, annotation);
    const flags = opinion ? analysis.results.flagsOf(annotation.path) : [];
    const pictures = flags
      .filter(({ tier, item, finding }) =>
        // A flag in a prosody text is pictured on the phone that ends its syllable.
        finding.isInPassage
          ? finding.end === annotation.grid.tiers[place.tier].ends[place.item]
          : tier === place.tier && item === place.item,
      )
      .flatMap((flag) => {
        const takes = corpus.readyTakes(annotation) ?? [];
        const own =
          takes.find(({ speech }) => speech.roles.speaker === annotation.layout.tiers[place.tier].speaker) ??
          takes.at(0);
        const canPlay = corpus.entry(annotation.path).audioPath !== undefined;
        return [drawFlag(flag, own?.pitch), canPlay && offerExamples(flag, (path) => session.uriOf(path))];
      });
    const expected = opinion && describeExpectations(opinion, annotation.grid, place);
    return [
      ...pictures,
      expected,
      describePending(analysis.models, annotation.layout.tiers[place.tier].name.trim()),
    ]
      .filter(Boolean)
      .join('\n\n');
  });

  session.router.provide(InlayHintRequest.type, 'textgrid', ({ textDocument, range }) => {
    if (!session.settings.showPredictions) return [];
    const annotation = session.annotation(textDocument.uri);
    const visible = annotation.spanOf(range);
    const offsetOf = ({ tier, item }: { tier: number; item: number }): number =>
      annotation.grid.tiers[tier].labelSpan(item).end;
    const shown = opinionOf(corpus, annotation)?.expectationsWhere((expected) => {
      const tier = annotation.grid.tiers.at(expected.tier);
      if (!tier || expected.item < 0 || expected.item >= tier.labels.length) return false;
      const isElsewhere =
        tier.kind === 'point' && Math.abs(tier.starts[expected.item] - expected.end) > NEAR_EDGE_SEC;
      return !isElsewhere && offsetOf(expected) >= visible.start && offsetOf(expected) <= visible.end;
    });
    return (shown ?? []).map((expected) => ({
      position: annotation.positionAt(offsetOf(expected)),
      label: nameExpectation(expected),
      paddingLeft: true,
    }));
  });
}
