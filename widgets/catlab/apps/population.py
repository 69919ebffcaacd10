"""The people whom a page's headline figures are about."""

from typing import Any

from ..engine.grid import Population
from ..ui.settings import MORE, Slider
from ..ui.words import plain
from .sources import LessonSettings


class PopulationSettings(LessonSettings):
    """The test's prior stays N(0, 1), as it would if the people were not the ones expected."""

    population_mean: Any = Slider("Population mean", 0.0, (-2, 2), 0.1, MORE)
    population_sd: Any = Slider("Population SD", 1.0, (0.5, 1.5), 0.1, MORE)

    @property
    def population(self) -> Population:
        return Population(float(self.population_mean), float(self.population_sd))


def population_name(population: Population) -> str:
    """The second number of N( , ) is a variance, so an SD is written squared."""
    return f"N({plain(population.mean)}, {plain(population.sd)}{'²' * (population.sd != 1)})"
