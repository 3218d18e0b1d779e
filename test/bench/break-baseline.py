"""The baseline: logistic regression on durations, pauses and neighbouring characters. Usage: TRAINING_DIR TEST_DIR"""
import json
import math
import sys
from pathlib import Path

from praatio import textgrid
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression


def junctures(path):
    grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=False)
    syllables = grid.getTier("characters").entries
    levels = {point.time: point.label for point in grid.getTier("breaks").entries}
    for index, syllable in enumerate(syllables[:-1]):
        pause = syllables[index + 1].start - syllable.end
        features = {"pause": 10 * pause, "has pause": pause > 0, "punctuation": syllable.label[1:]}
        features["pair"] = syllable.label[0] + syllables[index + 1].label[0]
        for offset in (-1, 0, 1, 2):
            if 0 <= index + offset < len(syllables):
                start, end, label = syllables[index + offset]
                features[f"character {offset}"] = label[0]
                features[f"duration {offset}"] = math.log((end - start) / 0.23)
        yield features, int(levels.get(syllable.end, 0))


def read(folder):
    return zip(*(juncture for path in sorted(Path(folder).iterdir()) for juncture in junctures(path)))


(training, answers), (tested, _) = read(sys.argv[1]), read(sys.argv[2])
vectoriser = DictVectorizer()
model = LogisticRegression(max_iter=300).fit(vectoriser.fit_transform(training), answers)
print(json.dumps(model.predict(vectoriser.transform(tested)).tolist()))
