export interface NewGridOptions {
  /** Such as "words, phones, tones:point". Without it, each grid gets the tiers of the grids near it. */
  tiers?: string;
  /** Puts boundaries, on every interval tier, around the silences that last this long. */
  shortestSilenceSec?: number;
}

export const USUAL_SILENCE_SEC = 0.25;

/** `uris` are recordings, folders and empty grids. */
export interface NewGridRequests {
  /** `tiers` are those that the first grid would get. Fails, with the cause, if there is none to make. */
  'intona/planNewGrids': { params: { uris: string[] }; result: { count: number; tiers: string } };
  'intona/newGrids': {
    params: NewGridOptions & { uris: string[] };
    result: { made: string[]; failures: string[] };
  };
}
