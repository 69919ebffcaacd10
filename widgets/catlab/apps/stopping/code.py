"""The Python behind a view: the same tests, then its figures and its plots."""

from collections.abc import Sequence

from ..code import script
from .results import LESSON_SETS, close_to_cut
from .trials import Trial


def code(trials: Sequence[Trial], printing: Sequence[str], *plots: str) -> str:
    """`printing` may use `result`, `theta`, `responses` and `overall`; a plot, `{tests}`."""
    lines = [line for trial in trials for line in (*_testing(trial), "")]
    others = ", ".join(f"{it.title!r}: ({it.key}_result, {it.key}_theta)" for it in trials[1:])
    tests = "result, theta" + (", others" if others else "")
    return script(
        *lines,
        *printing,
        *([f"others = {{{others}}}"] if others else []),
        f"plot.show({', '.join(call.format(tests=tests) for call in plots)})",
    )


def _testing(trial: Trial) -> list[str]:
    shape, people, population = trial.shape, trial.people, trial.population
    names = ("bank", "design", "theta", "responses", "result", "overall")
    bank, design, theta, responses, result, overall = map(trial.variable, names)
    items = shape.bank.code
    if shape.bank.is_the_lessons:
        items = f"lesson.bank(150, mean={shape.mean}, sd={shape.sd})"

    def simulated(who: str) -> str:
        return f"catlab.simulate_responses({bank}, {who}, seed={people.seed})"

    answers = simulated(theta)
    if people.lesson_set:
        bank_sd = LESSON_SETS[people.lesson_set]
        sample = f"target_se_sample({bank_sd})" if bank_sd else "fixed_length_sample()"
        answers = f"lesson.{sample}.responses({bank})"
    lines = [
        f"{bank} = {items}",
        f"{design} = {trial.design}",
        "# For the curves, people at each θ",
        f"{theta} = np.linspace(-3, 3, 13).repeat({people.each})",
        f"{responses} = {answers}",
    ]
    if near := close_to_cut(trial.design).tolist():
        lines += [
            f"near = np.repeat({near}, {people.each})",
            f"{theta} = np.append({theta}, near)",
            f"{responses} = np.vstack([{responses}, {simulated('near')}])",
        ]
    return [
        *lines,
        f"{result} = catlab.run({bank}, {design}, {responses})",
        "# For the headline, the population",
        f"group = {population.mean} + {population.sd} * lesson.normal_quantiles({people.in_population})",
        f"tests = catlab.run({bank}, {design}, {simulated('group')})",
        f"{overall} = catlab.summarize(tests, group)",
    ]


def at_theta(name: str, theta: float) -> str:
    return f"{name} = catlab.summarize(result, theta, among=theta == {theta:g})"
