import { HoverRequest } from 'vscode-languageserver';
import { contoursIn } from '../../melody/notation/editing';
import { contourHover, melodyLibrary, melodySection } from '../../service/melody';
import { addHoverSection } from '../hover';
import { registerNotationEditing } from '../melody/editing';
import { registerSourceLinks } from '../melody/links';
import { registerPatterns } from '../melody/patterns';
import { registerMelodySearch } from '../melody/search';
import type { Session } from '../session';

export function registerMelody(session: Session): void {
  const { corpus, analysis } = session;
  const library = melodyLibrary(corpus);
  analysis.followers.push({
    afterSurvey: (survey, work) => library.build(survey, work),
    afterFile: (path, work) => (analysis.listens ? library.follow(path, work) : undefined),
  });

  addHoverSection(session, (annotation, place) =>
    analysis.listens ? melodySection(corpus, annotation, place) : undefined,
  );
  session.onNotation(HoverRequest.type, async ({ source, notation }, { position }) => {
    const offset = source.offsetAt(position);
    const [line] = contoursIn(notation, { start: offset, end: offset });
    const value =
      line && (await contourHover(corpus, source, analysis.listens ? line : { ...line, source: undefined }));
    return value
      ? { range: source.rangeOf(line), contents: { kind: 'markdown' as const, value } }
      : undefined;
  });

  registerNotationEditing(session);
  registerPatterns(session);
  registerSourceLinks(session);
  registerMelodySearch(session);
}
