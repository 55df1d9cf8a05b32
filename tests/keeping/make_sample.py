"""Writes the sample of the present format: `python tests/keeping/make_sample.py`. Older samples stay as they are."""

import json
import shutil
import tempfile
from pathlib import Path

from kiebitz.games import read_record
from kiebitz.keeping import Games, Trainer
from kiebitz.keeping.database import FORMAT

HERE = Path(__file__).parent


def fill(games):
    for game, settings in (("schnapsen", {"level": "beginner", "rules": "sharp"}), ("fipsen", {})):
        kept = games.start(game, 5, **settings)
        while kept.match.number < 2 or len(kept.match.deal.history) < 3:
            kept = games.act(kept.id, kept.match.actions[0])
    games.add(read_record(HERE.parents[1] / "data" / "records" / "failed-close.txt"), "failed-close.txt")
    while games.review_next(threads=1):
        pass
    trainer = Trainer(games)
    for puzzle in (trainer.next("mistake"), trainer.next("close", seed=4)):
        trainer.answer(puzzle.id, puzzle.choices[0])


if __name__ == "__main__":
    sample = HERE / "samples" / f"format-{FORMAT}"
    sample.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        fill(games := Games(folder))
        records = {entry["id"]: games.export(entry["id"]) for entry in games.list().games}
        (sample / "records.json").write_text(json.dumps(records, indent=1) + "\n")
        shutil.copy(games.path, sample)
