[
  (interval_tier)
  (point_tier)
  (interval)
  (point)
] @fold
