export { makeGrids } from './make';
export { planGrids } from './plan';
export { formatTiers } from './tiers';
