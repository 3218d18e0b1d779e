// Vega is most of a megabyte, so it is a script of its own, which pages load through shared/vega.ts.
import { parse, View, type ViewOptions } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';
import { Handler } from 'vega-tooltip';
import { type ChartColours, PRINT_COLOURS } from '../../../server/src/protocol/charts';

/** Expressions are interpreted, because the content security policy forbids generated code. */
function createView(spec: TopLevelSpec, options: ViewOptions = {}): View {
  const runtime = parse(compile(spec).spec, undefined, { ast: true });
  return new View(runtime, { expr: expressionInterpreter, renderer: 'svg', ...options });
}

/** Takes effect at the view's next run. */
function recolour(view: View, colours: ChartColours): View {
  for (const name of Object.keys(PRINT_COLOURS) as (keyof ChartColours)[]) view.signal(name, colours[name]);
  return view;
}

// The handler escapes what it shows. Its own style would break the content security policy.
const tooltip = new Handler({ disableDefaultStyle: true }).call;

const vega = { createView, recolour, tooltip };
export type Vega = typeof vega;
Object.assign(window, { vega });
