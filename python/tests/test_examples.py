import runpy
from pathlib import Path

import fourfive


def example(name):
    return runpy.run_path(str(Path(__file__).parents[1] / f"examples/{name}.py"))


def test_the_cross_entropy_method_learns_to_clear_a_thousand_lines():
    code = example("cross_entropy")
    weights = code["learn"](code["on_threads"], 10)
    assert fourfive.simulate(weights, games=100, seed=99).mean_lines > 1000


def test_the_choice_model_recovers_the_bots_weights(program, tmp_path):
    for _ in range(3):
        program("study", "run", "pytris", "--bot", "casual", "--data", tmp_path)
    code = example("choice_model")
    weights, errors = code["fit"](code["choices"](tmp_path))
    known = list(code["DELLACHERIE"].values())
    unit = code["in_dellacheries_unit"](weights)
    assert (abs(weights * unit - known) < 3 * errors * unit).all() and (errors * unit < 0.5).all()
