import { join, resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { CONFIG_FILE } from '../../corpus/config-file';
import { inferConfig } from '../../service/init';
import { displayPath, print, remark } from '../output';
import { requireGrids, withCorpus } from '../session';

export default new Command()
  .argument('[folder]', "the corpus's folder", '.')
  .option('--allowed-labels', 'also list the labels that phone, break, tone and prominence tiers use now')
  .option('--print', 'print the settings and write nothing')
  .action((folder, options) => {
    return withCorpus([folder], {}, async (corpus, work) => {
      if (!corpus.workspace.stat(resolve(folder))?.isFolder)
        throw new UserError(`${folder} is not a folder.`);
      const path = join(resolve(folder), CONFIG_FILE);
      if (!options.print && corpus.workspace.stat(path)) {
        throw new UserError(`${displayPath(path)} exists already. --print shows what could be added to it.`);
      }
      requireGrids(corpus);
      const inferred = await inferConfig(
        corpus,
        resolve(folder),
        { withAllowedLabels: options.allowedLabels },
        work,
      );
      inferred.notes.forEach((note) => remark(note));
      if (options.print) return print(inferred.text.trimEnd());
      corpus.workspace.write(path, inferred.text);
      remark(`Wrote ${displayPath(path)} from ${countOf(inferred.gridCount, 'grid')}`);
    });
  });
