import ast
import pickle
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import HOMING

import evochart
from evochart import Chart, Machine

GUARD = """
Guard:
  - sense distance
  - var alarms = 0
  Watch:
    - noise [awake] / shout, alarms = alarms + 1 >> Chase
  Chase:
    - do charge(speed = 0.8)
    - when distance > 5 >> Watch
    - after 3 >> Done
  Done: final
"""


@pytest.mark.parametrize("name", ["a.chart", "é b.JSON", "a.scxml"])
def test_a_chart_comes_back_from_its_file(name):
    HOMING.write(name)
    assert Chart.read(Path(name)) == HOMING


def test_a_chart_is_a_value():
    assert {HOMING: 1}[Chart(str(HOMING))] == 1
    assert pickle.loads(pickle.dumps(HOMING)) == HOMING
    assert HOMING != Chart(GUARD) and HOMING != "text"
    assert (HOMING.states, HOMING.size, HOMING.comparisons) == (["Walker", "Left", "Right"], 5, 1)


def test_bad_input_names_its_cause_and_writes_nothing():
    with pytest.raises(evochart.InputError, match="Nowhere"):
        Chart("A:\n  - go >> Nowhere")
    with pytest.raises(evochart.InputError, match=r"gone\.chart"):
        Chart.read("gone.chart")
    with pytest.raises(evochart.InputError, match="did you mean 'python'"):
        HOMING.write("a.py", "pyton")
    with pytest.raises(evochart.InputError, match="names no format"):
        HOMING.write("a.docx")
    assert not list(Path().iterdir())


def test_a_machine_steps_a_chart():
    machine = Machine(Chart(GUARD), distance=2)
    assert (machine.send("noise"), machine.active, machine.activity) == ([], ["Watch"], None)
    machine.set(awake=True, unused=3)
    assert machine.send("noise") == ["shout"]
    assert (machine.activities, machine.variables) == ({"charge": {"speed": 0.8}}, {"alarms": 1})
    machine.set(distance=6)
    machine.advance()
    assert machine.active == ["Watch"]
    machine.set(distance=1)
    machine.send("noise")
    machine.advance(3)
    assert machine.finished


def test_a_chart_that_loops_raises():
    with pytest.raises(evochart.LoopError):
        Machine(Chart("R:\n  A:\n    - always >> B\n  B:\n    - always >> A"))


def test_the_python_export_runs_as_the_machine_does():
    HOMING.write("walker.py")
    exported, machine = runpy.run_path("walker.py")["WalkerChart"](), Machine(HOMING)
    exported.start()
    for gap in (3, -1, 0, 0.5):
        machine.set(gap=gap)
        machine.advance()
        assert exported.step(gap=gap)[0] == machine.activity == ("right" if gap > 0 else "left")


def test_a_notebook_is_given_a_picture():
    assert "gap > 0" in "".join(ElementTree.fromstring(HOMING._repr_svg_()).itertext())


def test_the_stubs_name_just_what_the_module_has():
    def names_in(body):
        return {getattr(node, "name", None) or node.target.id for node in body if declares(node)}

    def declares(node):
        return isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.AnnAssign))

    def public(names):
        return {name for name in names if not name.startswith("_")}

    package = Path(evochart.__file__).parent
    stubs = ast.parse((package / "_native.pyi").read_text()).body
    assert (package / "py.typed").exists()
    assert public(names_in(stubs)) == public(dir(evochart._native))
    for node in stubs:
        if isinstance(node, ast.ClassDef):
            assert public(names_in(node.body)) == public(dir(getattr(evochart._native, node.name)))
