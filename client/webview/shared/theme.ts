import type { ChartColours } from '../../../server/src/protocol/charts';

export interface Theme extends ChartColours {
  /** The fill of the selected interval. */
  readonly marked: string;
  /** The wash over the selected time. */
  readonly selection: string;
  readonly cursor: string;
  readonly flag: string;
  readonly error: string;
  readonly font: string;
}

/** Reads the variables that page.css derives from the editor's theme. */
export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: read('paper'),
    ink: read('ink'),
    muted: read('muted'),
    faint: read('faint'),
    primary: read('primary'),
    secondary: read('secondary'),
    marked: read('marked'),
    selection: read('selection'),
    cursor: read('cursor'),
    flag: read('flag'),
    error: read('error'),
    font: style.fontFamily,
  };
}

export function onThemeChange(listener: (theme: Theme) => void): void {
  const observer = new MutationObserver(() => listener(readTheme()));
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  observer.observe(document.body, { attributeFilter: ['class'] });
}
