import { Command } from '@commander-js/extra-typings';
import { addDrivers, removeDrivers } from '../../host/git-drivers';
import { remark } from '../output';

export default new Command()
  .argument('[folder]', 'a folder of the repository', '.')
  .option('--remove', 'take the drivers out again')
  .action((folder, { remove }) => {
    (remove ? removeDrivers : addDrivers)(folder);
    remark(
      remove
        ? 'Git compares and merges grids by line again.'
        : 'Git now compares and merges the grids of this clone by time.',
    );
  });
