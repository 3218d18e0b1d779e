"""The baseline: logistic regression on durations, pauses, neighbouring characters and words.

Usage: TRAINING_DIR TEST_DIR WORDS_JSON, which has each file's word at each syllable.
"""
import json
import math
import sys
from collections import defaultdict
from pathlib import Path

from praatio import textgrid
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

WORDS = json.loads(Path(sys.argv[3]).read_text())


def read(folder):
    for path in sorted(Path(folder).iterdir()):
        grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=False)
        yield grid.getTier("characters").entries, dict(grid.getTier("breaks").entries), WORDS[path.name]


def usual_durations(sentences):
    logs = defaultdict(lambda: [math.log(0.23)])
    for syllables, _, _ in sentences:
        for start, end, label in syllables:
            logs[label[0]].append(math.log(end - start))
    return defaultdict(lambda: math.log(0.23), {key: sum(own) / len(own) for key, own in logs.items()})


def junctures(sentences, usual):
    for syllables, levels, words in sentences:
        text = "^" + "".join(label[0] for _, _, label in syllables) + "$"
        for index, syllable in enumerate(syllables[:-1]):
            pause = syllables[index + 1].start - syllable.end
            features = {"pause": 10 * pause, "has pause": pause > 0, "punctuation": syllable.label[1:]}
            word, following = words[index], words[index + 1]
            edge = word["to"] == index + 1
            features["word edge"] = edge
            features["word lengths"] = f'{edge} {len(word["text"])} {len(following["text"])}'
            features["parts of speech"] = f'{edge} {word["tag"]} {following["tag"]}'
            for side, own in (("before", word), ("after", following)):
                features[f"word {side}"] = f'{edge} {own["text"]}'
                features[f"part of speech {side}"] = f'{edge} {own["tag"]}'
            for offset in (-1, 0, 1, 2):
                at = index + offset
                features[f"character {offset}"] = text[at + 1]
                if offset < 2:
                    features[f"pair {offset}"] = text[at + 1 : at + 3]
                if 0 <= at < len(syllables):
                    start, end, label = syllables[at]
                    features[f"stretch {offset}"] = 3 * (math.log(end - start) - usual[label[0]])
            yield features, int(levels.get(syllable.end, 0))


training, tested = list(read(sys.argv[1])), list(read(sys.argv[2]))
usual = usual_durations(training)
rows, answers = zip(*junctures(training, usual))
vectoriser = DictVectorizer()
model = LogisticRegression(max_iter=300).fit(vectoriser.fit_transform(rows), answers)
print(json.dumps(model.predict(vectoriser.transform([row for row, _ in junctures(tested, usual)])).tolist()))
