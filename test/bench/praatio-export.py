"""Writes with praatio the table of `intona export FOLDER --no-f0 --out FILE` for the mandarin-breaks set."""

import csv
import sys
from bisect import bisect_left, bisect_right
from pathlib import Path

from praatio import textgrid

TIERS = ["pinyin", "characters", "breaks"]
PAUSES = {"", "sil", "sp", "sp1"}
# The set's only labels that a spreadsheet would turn into dates.
GUARDED = {f"jun{tone}": f"'jun{tone}" for tone in range(1, 6)}
HEADER = "file speaker tier item label start end duration previous_label next_label pause_before pause_after"


class Tier:
    def __init__(self, tier):
        self.is_point = tier.tierType == "TextTier"
        self.starts = [entry[0] for entry in tier.entries]
        self.ends = self.starts if self.is_point else [entry[1] for entry in tier.entries]
        self.labels = [GUARDED.get(entry[-1], entry[-1]) for entry in tier.entries]
        self.middles = [self.middle(start, end) for start, end in zip(self.starts, self.ends)]

    @staticmethod
    def middle(start, end):
        return start - 0.001 if start == end else (start + end) / 2

    def during(self, start, end):
        """The run of items that lie in a stretch, or else the one that holds it."""
        first, stop = bisect_right(self.middles, start), bisect_right(self.middles, end)
        if start < end and first < stop:
            return first, stop
        at = bisect_left(self.ends, self.middle(start, end))
        return (at, at + 1) if at < len(self.ends) and self.starts[at] < end else (0, 0)


def pauses(syllables, at):
    if syllables.labels[at] in PAUSES:
        return "", ""
    before = after = 0
    left, right = at - 1, at + 1
    while left >= 0 and syllables.labels[left] in PAUSES:
        before = syllables.starts[at] - syllables.starts[left]
        left -= 1
    while right < len(syllables.labels) and syllables.labels[right] in PAUSES:
        after = syllables.ends[right] - syllables.ends[at]
        right += 1
    return round(before, 6), round(after, 6)


def rows(path):
    grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=True, reportingMode="silence")
    tiers = {tier.name: Tier(tier) for tier in grid.tiers}
    others, syllables = [tiers[name] for name in TIERS], tiers["pinyin"]
    file, speaker = str(path), path.parent.name
    for name, tier in tiers.items():
        padded = ["", *tier.labels, ""]
        for at, (start, end, label) in enumerate(zip(tier.starts, tier.ends, tier.labels)):
            if not label:
                continue
            before, after = pauses(syllables, at if tier is syllables else syllables.during(start, end)[0])
            context = [
                label if other is tier else " ".join(other.labels[slice(*other.during(start, end))])
                for other in others
            ]
            timing = (start, end, "" if tier.is_point else round(end - start, 6))
            neighbours = (padded[at], padded[at + 2], 0 if tier.is_point else before, after)
            yield (file, speaker, name, at + 1, label, *timing, *neighbours, *context)


with open(sys.argv[2], "w", newline="", encoding="utf-8-sig") as out:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(HEADER.split() + [f"on_{name}" for name in TIERS])
    for grid_path in sorted(Path(sys.argv[1]).glob("*.TextGrid")):
        writer.writerows(rows(grid_path))
