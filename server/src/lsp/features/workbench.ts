import { itemForPlace } from '../../service/item-for-place';
import type { Session } from '../session';

export function registerWorkbench(session: Session): void {
  session.router.request('intona/locate', (place) => {
    const annotation = session.annotation(place.uri);
    const found = itemForPlace(annotation.grid, place);
    return found && annotation.positionAt(annotation.grid.tiers[found.tier].labelSpan(found.item).start);
  });

  session.router.request('intona/example', async ({ uri }, work) => {
    const { writeExample } = await import('../../service/example');
    writeExample(session.corpus.workspace, session.pathOf(uri), work);
  });
}
