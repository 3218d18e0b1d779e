/**
 * Wraps a refresh so that only one runs at a time, and calls that arrive meanwhile share one more run.
 * A refresh fails only while the server is down, which the language client reports; the view then stays as it is.
 */
export function oneAtATime(refresh: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () =>
    (waiting ??= running.then(() => {
      waiting = undefined;
      return (running = refresh().catch(() => undefined));
    }));
}
