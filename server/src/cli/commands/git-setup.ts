import type { Command } from 'commander';
import { addDrivers, removeDrivers } from '../../host/git-drivers';
import { remark } from '../output';

export default function gitSetup(command: Command): void {
  command
    .argument('[folder]', 'a folder of the repository', '.')
    .option('--remove', 'take the drivers out again')
    .action((folder: string, { remove }: { remove?: boolean }) => {
      (remove ? removeDrivers : addDrivers)(folder);
      remark(
        remove
          ? 'Git compares and merges grids by line again.'
          : 'Git now compares and merges the grids of this clone by time.',
      );
    });
}
