import type { Session } from '../session';

export function registerTimeline(session: Session): void {
  void session;
}
