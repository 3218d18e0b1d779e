import { explainLabel } from '../../service/editing';
import { inferConfig } from '../../service/init';
import { registerCommands } from '../editing/commands';
import { registerNewGrid } from '../editing/new-grid';
import { registerRename } from '../editing/rename';
import { registerSymbols } from '../editing/symbols';
import { registerSyntax } from '../editing/syntax';
import { registerTyping } from '../editing/typing';
import { addHoverSection } from '../hover';
import type { Session } from '../session';

/** Finding one's way in a grid's text, and changing it. */
export function registerEditing(session: Session): void {
  addHoverSection(session, (annotation, { tier, item }) =>
    explainLabel(annotation, annotation.grid.tiers[tier], item),
  );
  registerSyntax(session);
  registerSymbols(session);
  registerTyping(session);
  registerRename(session);
  registerCommands(session);
  registerNewGrid(session);
  session.router.request('intona/inferConfig', async ({ uri }, work) => {
    const { text } = await inferConfig(session.corpus, session.pathOf(uri), {}, work);
    return text;
  });
}
