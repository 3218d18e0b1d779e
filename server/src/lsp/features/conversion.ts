import type { Session } from '../session';

export function registerConversion(session: Session): void {
  void session;
}
