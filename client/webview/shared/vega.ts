import { parse, View, type ViewOptions } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';
import { type ChartColours, PRINT_COLOURS } from '../../../server/src/protocol/charts';

/** Expressions are interpreted, because the content security policy forbids generated code. */
export function createView(spec: TopLevelSpec, options: ViewOptions = {}): View {
  const runtime = parse(compile(spec).spec, undefined, { ast: true });
  return new View(runtime, { expr: expressionInterpreter, renderer: 'svg', ...options });
}

/** Takes effect at the view's next run. */
export function recolour(view: View, colours: ChartColours): View {
  for (const name of Object.keys(PRINT_COLOURS) as (keyof ChartColours)[]) view.signal(name, colours[name]);
  return view;
}
