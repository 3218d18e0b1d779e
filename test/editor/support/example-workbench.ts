import { exampleFolder } from './folders';
import { openWorkbench, type Workbench } from './workbench';

let opening: Promise<Workbench> | undefined;

/** One workbench on the example corpus serves every file, because training its models is the dearest part of a run. */
export const exampleWorkbench = () => (opening ??= openWorkbench(exampleFolder()));

export const closeExampleWorkbench = async () => (await opening)?.close();
