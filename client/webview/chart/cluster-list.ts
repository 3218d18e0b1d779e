import { countOf } from '../../../server/src/base/units';
import type { ShownClustering } from '../../../server/src/protocol/charts';
import { button, dropdown, element } from '../shared/dom';

export interface ClusterActions {
  takeStep(step: string): void;
  /** Absent while there is no step to take back. */
  undoStep?: () => void;
  openSource(source: number): void;
  /** Shows the same clusters in the other chart. */
  switchChart(): void;
  draft(): void;
  undoDraft(): void;
}

/** A row for each cluster, in which it is heard, named, split, merged or dropped. */
export class ClusterList {
  readonly root = element('div', { className: 'clusters' });
  private selection?: number[];
  private readonly select = button(
    'Cluster the Selection',
    'Drag over the map, then make a cluster of those contours',
    () => undefined,
  );

  show({ clusters, cautions }: ShownClustering, isMap: boolean, actions: ClusterActions): void {
    // The list is drawn again after each step, by when the person may be typing the next name.
    const typing = this.root.querySelector<HTMLInputElement>('input:focus');
    if (typing) typing.onblur = null;
    const rows = clusters.map(({ id, name, count, examples, list }) => {
      const input = element('input', {
        placeholder: 'Name',
        ariaLabel: `Name of cluster ${id}`,
        size: 12,
        spellcheck: false,
      });
      // A semicolon would end the step.
      input.oninput = () =>
        input.setCustomValidity(input.value.includes(';') ? 'A name cannot hold a semicolon.' : '');
      input.defaultValue = name;
      input.onblur = () => {
        if (input.value === input.defaultValue || !input.reportValidity()) return;
        input.defaultValue = input.value;
        actions.takeStep(`name ${id} ${input.value}`.trim());
      };
      input.onkeydown = ({ key, isComposing }) => void (key === 'Enter' && !isComposing && input.blur());
      const others = clusters
        .filter((other) => other.id !== id)
        .map((other) => ({ value: String(other.id), label: `${other.id} ${other.name}` }));
      const merge = dropdown(
        `Merge cluster ${id} into`,
        [{ value: '', label: 'Merge into…' }, ...others],
        '',
        (into) => actions.takeStep(`merge ${into} ${id}`),
      );
      const drop = button('Drop', 'Give these contours no label', () => actions.takeStep(`drop ${id}`));
      merge.disabled = drop.disabled = others.length === 0;
      return element(
        'div',
        { className: 'group', role: 'group', ariaLabel: `Cluster ${id}` },
        element('span', { className: 'number' }, String(id)),
        input,
        ...examples.map((source, at) =>
          button(`▶ ${at + 1}`, 'Open and play a typical example', () => actions.openSource(source)),
        ),
        button(
          'List',
          'List its contours, the most typical first',
          () => list !== undefined && actions.openSource(list),
        ),
        button('Split', 'Part it in two', () => actions.takeStep(`split ${id}`)),
        merge,
        drop,
        element('span', { className: 'caption' }, countOf(count, 'contour')),
      );
    });
    const undo = button('Undo Step', 'Take back the last name, split, merge, drop or selection', () =>
      actions.undoStep?.(),
    );
    undo.disabled = !actions.undoStep;
    this.select.onclick = () =>
      actions.takeStep(`select ${this.selection?.map((at) => at.toFixed(2)).join(' ')}`);
    this.setSelection(undefined);
    this.root.replaceChildren(
      ...cautions.map((caution) => element('p', { className: 'caution', role: 'alert' }, caution)),
      ...rows,
      element(
        'div',
        { className: 'group' },
        undo,
        ...(isMap ? [this.select] : []),
        button(isMap ? 'Show Means' : 'Show Map', 'Show the same clusters in the other chart', () =>
          actions.switchChart(),
        ),
        button('Draft a Tier…', 'Add the clusters to the grids, as a draft of a new tier', () =>
          actions.draft(),
        ),
        button('Undo Draft', 'Take the last draft of clusters out of all its files', () =>
          actions.undoDraft(),
        ),
      ),
    );
    const successor = [...this.root.querySelectorAll('input')].find(
      ({ ariaLabel }) => ariaLabel === typing?.ariaLabel,
    );
    if (!typing || !successor) return;
    successor.value = typing.value;
    successor.focus();
  }

  /** The rectangle that is marked on the map. */
  setSelection({ x, y }: { x?: number[]; y?: number[] } = {}): void {
    this.selection = x && y && [x[0], y[0], x[1], y[1]];
    this.select.disabled = !this.selection;
  }
}
