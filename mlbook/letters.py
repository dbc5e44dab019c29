"""A language model: guess each letter of a text from the few before it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mlbook import Array, checks
from mlbook.information import surprise


@dataclass(frozen=True)
class Model:
    """How often each context occurred, and each context with a letter after it."""

    alphabet: list[str]
    length: int
    contexts: Counter[str]
    pairs: Counter[tuple[str, str]]


def contexts(text: str, length: int) -> list[str]:
    """For each letter of the text, the letters before it."""
    padded = " " * length + text
    return [padded[i : i + length] for i in range(len(text))]


def count(text: str, length: int) -> Model:
    """Count the contexts, and the letters that follow them."""
    before = contexts(text, length)
    pairs = Counter(zip(before, text, strict=True))
    return Model(sorted(set(text)), length, Counter(before), pairs)


def chance(model: Model, context: str, letter: str) -> float:
    """The probability that this letter comes next."""
    extra = 0.01  # for every letter, so that none is impossible
    total = model.contexts[context] + extra * len(model.alphabet)
    return (model.pairs[context, letter] + extra) / total


def log_loss(model: Model, text: str) -> float:
    """The mean surprise at a letter of the text, in bits."""
    before = contexts(text, model.length)
    given_to_truth = []
    for context, letter in zip(before, text, strict=True):
        given_to_truth.append(chance(model, context, letter))
    return float(np.mean(surprise(np.array(given_to_truth))))


def temper(counts: Array, temperature: float) -> Array:
    """Probabilities from counts: sharpened, or flattened."""
    powers = (counts / counts.max()) ** (1 / temperature)
    return powers / powers.sum()


def sample(
    model: Model,
    text: str,
    size: int,
    temperature: float,
    seed: int,
) -> str:
    """The text, continued by so many randomly drawn letters."""
    rng = np.random.default_rng(seed)
    for _ in range(size):
        padded = " " * model.length + text
        context = padded[len(text) :]
        counts = [model.pairs[context, a] for a in model.alphabet]
        # After an unseen context, any letter will do.
        chances = temper(np.array(counts) + 1e-9, temperature)
        text += str(rng.choice(model.alphabet, p=chances))
    return text


def fit(text: str, length: int) -> Model:
    """`count` for any text. Spaces stand in for the letters before its start."""
    return count(_text(text), checks.whole(length, "length", 0))


def bits(model: Model, text: str) -> float:
    """`log_loss` of any text that keeps to the model's alphabet."""
    return log_loss(model, _text(_spelt(model, text)))


def write(
    model: Model, text: str = "", size: int = 100, temperature: float = 1, seed: int = 0
) -> str:
    """`sample` after any beginning that keeps to the model's alphabet."""
    return sample(
        model,
        _spelt(model, text),
        checks.whole(size, "size", 0),
        checks.amount(temperature, "temperature"),
        checks.whole(seed, "seed", 0),
    )


def _text(text: str) -> str:
    checks.instance(text, str, "text")
    if not text:
        raise ValueError("text is empty; at least 1 letter is needed")
    return text


def _spelt(model: Model, text: str) -> str:
    checks.instance(model, Model, "model")
    checks.instance(text, str, "text")
    strangers = sorted(set(text) - set(model.alphabet))
    if strangers:
        raise ValueError(f"text holds {strangers}, which the training text did not")
    return text
