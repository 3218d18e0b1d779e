import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { squaredDistance } from '../../base/numbers';
import { countOf, type TimeRange } from '../../base/units';
import type { Work } from '../../base/work';
import { windowOf } from '../../melody/units';
import { centreOf, nearestOf } from '../../models/map/clusters';
import type { GridData } from '../../textgrid/grid';
import { withoutOverlaps, writeDrafts } from '../drafts/write';
import type { Contour } from '../melody/contours';
import type { Rewriter, Rewritten } from '../rewriter';
import type { Clustering } from './clustering';
import { voicedRows } from './contours';

interface Member {
  readonly contour: Contour;
  readonly id: number;
  /** What a draft writes. */
  readonly label: string;
  /** 1 at its cluster's centre, and 0.5 where another's is as near. */
  readonly certainty: number;
}

/** Every contour of the corpus but those of dropped clusters. One that the sample lacks joins the nearest centre. */
export function membersOf({ sample, groups }: Clustering): Member[] {
  const { index, rows, points, measure } = sample;
  const parts = groups.flatMap((group) => group.parts.map((members) => ({ group, members })));
  const centres = parts.map(({ members }) => centreOf(members.map((at) => points.vectors[at])));
  const sampled = new Map(parts.flatMap(({ group, members }) => members.map((at) => [rows[at], group])));
  return voicedRows(index).flatMap((row) => {
    const point = index.point(row, measure);
    const group = sampled.get(row) ?? parts[nearestOf(centres, point)].group;
    if (group.isDropped) return [];
    const [own, other] = [true, false].map((isOwn) =>
      Math.min(
        ...centres.flatMap((centre, at) =>
          (parts[at].group === group) === isOwn ? squaredDistance(centre, point) : [],
        ),
      ),
    );
    const certainty = own === 0 ? 1 : 1 / (1 + own / other);
    // A bare number would be taken for a tone or a break index.
    return {
      contour: index.contour(row),
      id: group.id,
      label: group.name || `cluster ${group.id}`,
      certainty,
    };
  });
}

/** Adds a draft of `tier` to each file that has a clustered contour. */
export async function draftClusters(
  rewriter: Rewriter,
  clustering: Clustering,
  tierName: string,
  work: Work,
): Promise<Rewritten> {
  const tier = tierName.trim();
  if (tier === '') throw new UserError('Name the tier that the draft is for.');

  const crowded: Rewritten['failures'] = [];
  const byPath = [...groupBy(membersOf(clustering), ({ contour }) => contour.path)].map(([path, members]) => {
    const places = placesOf(
      rewriter.corpus.annotation(path).grid,
      members.map(({ contour }) => contour),
    );
    const labels = withoutOverlaps(
      members.map(({ label, certainty }, at) => ({ ...places[at], tier, label, probability: certainty })),
    );
    const lost = members.length - labels.length;
    if (lost > 0)
      crowded.push({
        path,
        cause: `one tier has no room for ${countOf(lost, 'contour')} overlapping another`,
      });
    return [path, labels] as const;
  });
  const { changedFiles, failures } = await writeDrafts(rewriter, new Map(byPath), work);
  return { changedFiles, failures: [...failures, ...crowded] };
}

/** The points that contours are the windows of, if all are; else their stretches. */
function placesOf(grid: GridData, contours: readonly Contour[]): TimeRange[] {
  const pointsByWindow = grid.tiers.map(
    ({ kind, starts }) =>
      new Map(
        Array.from(kind === 'point' ? starts : [], (time) => [
          windowOf({ start: time, end: time }).end,
          time,
        ]),
      ),
  );
  const times = contours.flatMap(({ tier, end }) =>
    tier === undefined ? [] : (pointsByWindow.at(tier)?.get(end) ?? []),
  );
  return times.length === contours.length
    ? times.map((time) => ({ start: time, end: time }))
    : contours.map(({ start, end }) => ({
        start: Math.max(start, grid.start),
        end: Math.min(end, grid.end),
      }));
}
