"""Python that prints a step's figures, given `bank` and `test`, which is a trace."""

from .facts import Steps
from .words import MOST_MARKS


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def show(*plots: str) -> str:
    return f"plot.show({', '.join(plots)})"


def merits(steps: Steps, step: int) -> str:
    """Makes `merit`, for every item."""
    before = step - 1
    if steps.rule == "mfi":
        return f"merit = bank.information(test.estimate.theta[{before}])"
    if steps.rule != "mepv":
        return f"merit = test.merit[{before}]"
    return lines(
        f"variance = np.cov(test.nodes, aweights=test.posterior[{before}], ddof=0)",
        f"merit = variance + test.merit[{before}]  # the rule's own merit is minus the variance left",
    )


def merit(steps: Steps, step: int) -> str:
    value = f"merit[test.items[{step - 1}]]:.{steps.criterion.decimals}f"
    return lines(merits(steps, step), f'print(f"{steps.criterion.heading} {{{value}}}")')


def answers(answered: int) -> str:
    return f'print("Answers", test.answers[{max(answered - MOST_MARKS, 0)}:{answered}])'


def belief(steps: Steps, answered: int, uncertainty: bool = True) -> str:
    if not steps.test.estimate.exists[answered]:
        return f'print("Is there an estimate?", test.estimate.exists[{answered}])'
    se = f", uncertainty {{test.estimate.se[{answered}]:.2f}}" if uncertainty else ""
    return f'print(f"Estimate {{test.estimate.theta[{answered}]:z.2f}}{se}")'


def mle(steps: Steps, answered: int) -> str:
    if not steps.test.mle.exists[answered]:
        return f'print("Is there an MLE?", test.mle.exists[{answered}])'
    return f'print(f"MLE {{test.mle.theta[{answered}]:z.2f}}")'


def items_alone(answered: int) -> str:
    return lines(
        f"information = bank.information(test.estimate.theta[{answered}])[test.items[:{answered}]].sum()",
        'print(f"Items alone {information ** -0.5:.2f}")',
    )
