"""Rebuilds the bundled model. Each stage leaves a file in the work folder, and is skipped if it is there."""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from engine.reading import storage
from engine.reading.encoding import Vocabulary
from training import grams
from training.augment import varied
from training.bert import Bert
from training.calibrate import calibrate
from training.fit import Lesson, Lessons, fit, join
from training.material import gather
from training.practice import practice_texts
from training.student import Student, Teacher
from training.teaching import Arrays, opinions, practice

LSTM_TEACHERS = 2


def _arrays(path: Path, make: Callable[[], Arrays]) -> Arrays:
    if not path.exists():
        np.savez_compressed(path, allow_pickle=False, **make())
    return dict(np.load(path))


def _trained(path: Path, network: nn.Module, lessons: Lessons, **settings: float) -> nn.Module:
    if not path.exists():
        logging.info("training %s", path.stem)
        fit(network, lessons, **settings)
        torch.save(network.state_dict(), path)
    network.load_state_dict(torch.load(path, weights_only=True))
    return network.eval()


def rebuild(corpora: Path, work: Path, output: Path) -> None:
    torch.manual_seed(0)
    work.mkdir(parents=True, exist_ok=True)
    material = gather(corpora)
    examples = material.examples()
    known = _arrays(work / "grams.npz", lambda: grams.describe(material))
    vocabulary, features = Vocabulary(known["keys"]), torch.from_numpy(known["features"])

    def labelled(rng: np.random.Generator) -> Lesson:
        return varied(examples, rng)

    def teach() -> Arrays:
        lstms = [
            _trained(
                work / f"lstm{seed}.pt",
                Teacher(vocabulary, features),
                labelled,
                epochs=5,
                seed=seed,
                rate=2e-3,
            )
            for seed in range(LSTM_TEACHERS)
        ]
        bert = _trained(work / "bert.pt", Bert(), labelled, epochs=2, seed=0, rate=6e-5, chars=1500)
        return opinions(lstms, bert, *practice_texts(material, vocabulary, known["features"]))

    taught = _arrays(work / "taught.npz", teach)
    student = _trained(
        work / "student.pt",
        Student(vocabulary, features),
        lambda rng: join(labelled(rng), practice(taught, rng)),
        epochs=14,
        seed=0,
        chars=8000,
    )
    storage.save(output, vocabulary.keys, calibrate(student.arrays(), vocabulary, material))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpora", type=Path)
parser.add_argument("--work", type=Path, default=Path("build/training"))
parser.add_argument("--output", type=Path, default=storage.BUNDLED_MODEL)
logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
rebuild(**vars(parser.parse_args()))
