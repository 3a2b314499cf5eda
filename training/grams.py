"""Which n-grams the network knows, and what is known of each before any label is seen."""

import numpy as np
import pandas as pd
import rjieba
import torch
from numpy.typing import NDArray
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from transformers import AutoModel, AutoTokenizer

from engine.reading.encoding import CHAR_BITS, Vocabulary, anonymous_points, gram_keys
from engine.text.lexicon import BUNDLED
from training.material import Material

BERT = "google-bert/bert-base-chinese"
# For characters, pairs and triples: how many teachers or courses an n-gram must be used about.
# A name is used about one.
MIN_SOURCES = (2, 8, 16)
MAX_SHARE_OF_ONE_SOURCE = 0.3
CONTEXTS = 20_000
WIDTH = 128


def spell(key: int) -> str:
    points = (key >> shift * CHAR_BITS & (1 << CHAR_BITS) - 1 for shift in (2, 1, 0))
    return "".join(chr(point) for point in points if point)


def _is_name(gram: str) -> bool:
    """A three-character word that the dictionary lists as a person's name."""
    return len(gram) == 3 and rjieba.tag(gram, False) == [(gram, "nr")]


def choose(texts: list[str], sources: NDArray[np.intp]) -> Vocabulary:
    """N-grams that are spread over many sources, commonest first."""
    owner = np.repeat(sources, [len(text) + 1 for text in texts])
    chosen = []
    for keys, least in zip(gram_keys(anonymous_points(texts)), MIN_SOURCES, strict=True):
        uses = pd.DataFrame({"key": keys, "source": owner}).value_counts(sort=False)
        spread = uses.groupby("key").agg(["size", "sum", "max"])
        common = spread["max"] <= MAX_SHARE_OF_ONE_SOURCE * spread["sum"]
        chosen.append(
            spread.loc[(spread["size"] >= least) & (common | (spread.index < 1 << CHAR_BITS)), "sum"]
        )
    ranked = pd.concat(chosen).sort_values(ascending=False, kind="stable").index
    keys = np.array([0, *(key for key in ranked if key and not _is_name(spell(key)))], dtype=np.uint64)
    return Vocabulary(keys[Vocabulary(keys).rows(keys) == np.arange(len(keys))])


def company_vectors(texts: list[str], vocabulary: Vocabulary) -> NDArray[np.float32]:
    """The SVD of each n-gram's positive PMI with the pairs near it, on its left and on its right."""
    rows = vocabulary.rows(gram_keys(anonymous_points(texts)))
    size = len(vocabulary.keys)
    counts = sparse.csr_array((size, 2 * size), dtype=np.float32)
    for grams in rows:
        for distance in range(2, 8):
            for own, other, side in (
                (grams[distance:], rows[1, :-distance], 0),
                (grams[:-distance], rows[1, distance:], size),
            ):
                known = (own > 0) & (other > 0) & (other < CONTEXTS)
                weights = np.full(known.sum(), 2 / distance, dtype=np.float32)
                counts += sparse.csr_array((weights, (own[known], other[known] + side)), shape=counts.shape)
    pairs = counts.tocoo()
    smoothed = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[pairs.row] * smoothed[pairs.col] / smoothed.sum()
    pairs.data = np.maximum(np.log(pairs.data / expected), 0)
    pairs.eliminate_zeros()
    left, values, _ = randomized_svd(normalize(pairs.tocsr()), WIDTH + 1, n_iter=3, random_state=0)
    return normalize(left[:, 1:] * values[1:] ** 0.5).astype(np.float32)


@torch.no_grad()
def bert_vectors(vocabulary: Vocabulary) -> NDArray[np.float32]:
    """BERT's embedding of each character, and its reading of each n-gram that is a dictionary word."""
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModel.from_pretrained(BERT, num_hidden_layers=6).eval()
    grams = [spell(int(key)) for key in vocabulary.keys]
    out = np.zeros((len(grams), 2 * WIDTH), dtype=np.float32)

    known = tokenizer.get_vocab()
    chars = [row for row, gram in enumerate(grams) if len(gram) == 1 and gram in known]
    table = model.embeddings.word_embeddings.weight[[known[grams[row]] for row in chars]]
    out[chars, :WIDTH] = normalize(PCA(WIDTH, random_state=0).fit_transform(table.numpy()))

    words = [
        row
        for row, gram in enumerate(grams)
        if len(gram) > 1 and gram.isalpha() and not gram.isascii() and rjieba.cut(gram, False) == [gram]
    ]
    states = []
    for start in range(0, len(words), 256):
        batch = tokenizer(
            [grams[row] for row in words[start : start + 256]], padding=True, return_tensors="pt"
        )
        states.append((model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1))
    out[words, WIDTH:] = normalize(
        PCA(WIDTH, random_state=0).fit_transform(normalize(torch.cat(states).numpy()))
    )
    return out


def describe(material: Material) -> dict[str, NDArray]:
    """The vocabulary's keys, and the fixed features of each."""
    written = [example.text for example in material.training.written]
    # Our own texts name nobody, so each counts as several sources.
    own = written * 3 + BUNDLED.words("sentiment") * MIN_SOURCES[1]
    real = material.corpus["text"].tolist()
    sources = pd.factorize(material.corpus["source"])[0]
    vocabulary = choose(real + own, np.append(sources, sources.max() + 1 + np.arange(len(own))))
    features = np.hstack([company_vectors(real + written * 2, vocabulary), bert_vectors(vocabulary)])
    return {"keys": vocabulary.keys, "features": features}
