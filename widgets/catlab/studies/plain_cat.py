"""A whole CAT for one person, in plain Python: 2PL items, maximum information and the EAP.

It gives the same test as `catlab.run`. Read it first, and then `engine/loop.py`.
"""

from collections.abc import Callable
from math import exp, sqrt

GRID = [node / 10 for node in range(-60, 61)]


def probability(theta: float, a: float, b: float) -> float:
    """Of a right answer to an item with slope a and difficulty b."""
    return 1 / (1 + exp(-a * (theta - b)))


def information(theta: float, a: float, b: float) -> float:
    p = probability(theta, a, b)
    return a**2 * p * (1 - p)


def adaptive_test(
    bank: list[tuple[float, float]], ask: Callable[[int], bool], max_items: int = 20, target_se: float = 0.0
) -> tuple[list[int], float, float]:
    """`bank` holds each item's (a, b), and `ask(item)` is true for a right answer."""
    # Start: all that is known is the prior, N(0, 1).
    posterior = {node: exp(-(node**2) / 2) for node in GRID}
    theta, se = 0.0, 1.0
    given: list[int] = []

    # Stop when the estimate is precise enough, or the test is long enough.
    while se > target_se and len(given) < min(max_items, len(bank)):
        # Choose the unused item that tells most at the current estimate.
        unused = [item for item in range(len(bank)) if item not in given]
        item = max(unused, key=lambda item: information(theta, *bank[item]))
        given.append(item)
        right = ask(item)

        # Update by Bayes' rule. The estimate is the posterior's mean, and its error is the SD.
        for node in GRID:
            p = probability(node, *bank[item])
            posterior[node] *= p if right else 1 - p
        total = sum(posterior.values())
        theta = sum(node * posterior[node] for node in GRID) / total
        se = sqrt(sum((node - theta) ** 2 * posterior[node] for node in GRID) / total)
    return given, theta, se
