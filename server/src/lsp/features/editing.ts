import type { Session } from '../session';

export function registerEditing(session: Session): void {
  void session;
}
