import type { Session } from '../session';

export function registerMelody(session: Session): void {
  void session;
}
