"""The baseline: logistic regression on durations, pauses and neighbouring characters. Usage: TRAINING_DIR TEST_DIR"""
import json
import math
import sys
from collections import defaultdict
from pathlib import Path

from praatio import textgrid
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression


def read(folder):
    grids = (textgrid.openTextgrid(str(path), includeEmptyIntervals=False) for path in sorted(Path(folder).iterdir()))
    return [(grid.getTier("characters").entries, dict(grid.getTier("breaks").entries)) for grid in grids]


def usual_durations(sentences):
    logs = defaultdict(lambda: [math.log(0.23)])
    for syllables, _ in sentences:
        for start, end, label in syllables:
            logs[label[0]].append(math.log(end - start))
    return defaultdict(lambda: math.log(0.23), {key: sum(own) / len(own) for key, own in logs.items()})


def junctures(sentences, usual):
    for syllables, levels in sentences:
        text = "^" + "".join(label[0] for _, _, label in syllables) + "$"
        for index, syllable in enumerate(syllables[:-1]):
            pause = syllables[index + 1].start - syllable.end
            features = {"pause": 10 * pause, "has pause": pause > 0, "punctuation": syllable.label[1:]}
            for offset in (-1, 0, 1, 2):
                at = index + offset
                features[f"character {offset}"] = text[at + 1]
                if offset < 2:
                    features[f"pair {offset}"] = text[at + 1 : at + 3]
                if 0 <= at < len(syllables):
                    start, end, label = syllables[at]
                    features[f"stretch {offset}"] = 3 * (math.log(end - start) - usual[label[0]])
            yield features, int(levels.get(syllable.end, 0))


training, tested = read(sys.argv[1]), read(sys.argv[2])
usual = usual_durations(training)
rows, answers = zip(*junctures(training, usual))
vectoriser = DictVectorizer()
model = LogisticRegression(max_iter=300).fit(vectoriser.fit_transform(rows), answers)
print(json.dumps(model.predict(vectoriser.transform([row for row, _ in junctures(tested, usual)])).tolist()))
