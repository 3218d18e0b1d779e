import { exampleFolder } from './folders';
import { openWorkbench, type Workbench } from './workbench';

let opening: Promise<Workbench> | undefined;

/** One workbench on the example corpus serves every file, because training its models is the dearest part of a run. */
export const exampleWorkbench = () =>
  (opening ??= openWorkbench(exampleFolder()).then(async (workbench) => {
    await workbench.run('intona.retrain');
    return workbench;
  }));

export const closeExampleWorkbench = async () => (await opening)?.close();
