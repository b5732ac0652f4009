"""Every name here is kept for good, so add one only on purpose, and take none away."""

import pkgutil

import pytest
from conftest import LINE

import evochart

ACTOR = "actions activities activity arguments tick"
MEMBERS = {
    "Actor": ACTOR,
    "Chart": "comparisons export read size states write",
    "GymWorld": "policy score",
    "InputError": "",
    "Interrupted": "",
    "LoopError": "",
    "Machine": "actions active activities activity advance finished send set variables",
    "Member": "chart episodes fitness island",
    "Palette": "actions activities channels deterministic events guards longest_timer metrics "
    "score_scale senses",
    "Policy": "reset",
    "Run": "best champion front generations history population results score world",
    "Score": "chart ci95 each episodes metrics score seeds size",
    "Search": "ask close tell",
    "Trial": "actor",
    "World": "score",
}


def public(names):
    return sorted({name for name in names if not name.startswith("_")})


def test_the_package_offers_just_these_names():
    expected = sorted([*MEMBERS, "evolve", "open", "resume"])
    assert sorted(evochart.__all__) == public(dir(evochart)) == expected
    assert public(module.name for module in pkgutil.iter_modules(evochart.__path__)) == []


@pytest.mark.parametrize("name", MEMBERS)
def test_a_class_offers_just_these_members(name):
    kind = getattr(evochart, name)
    members = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())} - {*dir(BaseException)}
    assert public(members) == MEMBERS[name].split()


def test_objects_offer_just_these_attributes(world):
    search = evochart.Search(LINE, generations=1)
    try:
        trial = search.ask()[0]
        assert public(dir(trial.actor)) == ACTOR.split()
        assert public(vars(trial)) == ["chart", "seed"]
        assert public(vars(search)) == public(vars(evochart.Interrupted(search.run))) == ["run"]
        assert public(vars(search.run)) == ["folder"]
    finally:
        search.close()
    cart = evochart.GymWorld("CartPole-v1")
    assert public(vars(world)) == public(vars(cart)) == ["palette", "play"]
    assert public(vars(cart.policy(evochart.Chart("Idle:")))) == []
