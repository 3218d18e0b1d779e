import type { Session } from '../session';

export function registerCompare(session: Session): void {
  void session;
}
