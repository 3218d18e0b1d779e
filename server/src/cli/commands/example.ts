import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { countOf } from '../../base/units';
import { quietWork } from '../../base/work';
import { NodeWorkspace } from '../../host/workspace';
import { writeExample } from '../../service/example';
import { formatOption } from '../options';
import { printJson, remark } from '../output';

export default new Command()
  .argument('<dir>', 'the folder to write; no existing file is replaced')
  .addOption(formatOption())
  .action((folder, { format }) => {
    const { written, kept } = writeExample(new NodeWorkspace(), resolve(folder), quietWork());
    if (format === 'json') return printJson({ folder, written, kept });
    const rest = kept > 0 ? `, and kept the ${kept} that were there` : '';
    remark(`Wrote ${countOf(written, 'file')} of the synthetic example corpus to ${folder}${rest}`);
  });
