import gc
import random
import statistics
from pathlib import Path

import pytest
from conftest import HOMING, LINE, command, json_of, make_walk

import evochart


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    world = evochart.World(make_walk(), LINE)
    return evochart.evolve(world, seed=3, generations=12, out=tmp_path_factory.mktemp("é") / "a b")


def test_a_function_is_a_world(run):
    # No chart does better than -0.5 on average.
    assert run.results["champion"].score > -0.7
    assert run.results["one_state"].score < -8


def test_any_number_of_processes_and_a_resume_give_one_result(run, world):
    part = evochart.evolve(world, seed=3, generations=5, processes=1, out="part")
    json_of("resume", "part", "--generations", 8, "--trust", "--threads", 2)
    evochart.resume("part", trust=True, generations=12, processes=3)
    assert part.history == run.history
    assert part.champion == run.champion


def test_the_commands_open_the_run(run):
    assert command("show", run.folder).stdout == str(run.champion)
    assert json_of("explain", run.folder, "--trust", "--episodes", 8)["parts"]
    assert 'data-path="0/plays/champion"' in (run.folder / "report.html").read_text()
    each = json_of("score", run.folder, "--trust", "--each", "--episodes", 5)["each"]
    assert [one["score"] for one in each] == run.score(episodes=5).each


def test_a_replay_agrees_with_its_score(run):
    replay = json_of("replay", run.folder, "--trust", "--episode", 2)
    assert replay["score"] == run.score(episodes=3).each[2]


def test_history_best_charts_and_population(run):
    history = evochart.open(run.folder).history
    assert history["generation"] == list(range(12))
    assert {len(column) for column in history.values()} == {12}
    assert run.best(4).size == history["states"][4] + history["transitions"][4]
    assert run.best(-1) == run.best(11) == run.population[0].chart
    assert len(run.population) == 48
    assert run.population[0].fitness == history["best"][-1]
    with pytest.raises(evochart.InputError, match="from -12 to 11"):
        run.best(12)


def test_each_episodes_score_is_what_the_function_returns(run, world):
    scored = run.score(HOMING, 20)
    assert scored.each == [round(world.score(HOMING, seed), 3) for seed in scored.seeds]
    assert scored.score == pytest.approx(statistics.fmean(scored.each))
    assert scored.ci95[0] < scored.score < scored.ci95[1]
    standing = run.score(HOMING, 20, settings={"world": {"parameters": {"stride": 0}}})
    assert standing.each == [
        round(-abs(random.Random(s).uniform(-10, 10)), 3) for s in scored.seeds
    ]


def test_the_front_rises_with_size(run):
    front = run.front(100)
    sizes = [one.size for one in front]
    assert sizes == sorted(set(sizes)) and sizes[0] == 1
    assert front[0].score < -8 and front[-1].score > -0.7


def test_a_folders_code_runs_only_with_trust(run):
    with pytest.raises(evochart.InputError, match="trust=True"):
        evochart.open(run.folder).score()
    with pytest.raises(evochart.InputError, match="trust=True"):
        evochart.resume(run.folder)
    with pytest.raises(evochart.InputError, match="trust=True"):
        print(evochart.open(run.folder).world)
    assert command("resume", run.folder).returncode == 2


def test_a_run_goes_on_after_its_project_has_moved(world, monkeypatch):
    old, new = Path("old").absolute(), Path("new").absolute()
    old.mkdir()
    monkeypatch.chdir(old)
    evochart.evolve(world, generations=1, out="run")
    monkeypatch.chdir(old.rename(new))
    run = evochart.resume("run", trust=True, generations=2)
    assert run.generations == 2 and run.world.palette == LINE
    with pytest.warns(UserWarning, match="no generation was added"):
        evochart.resume(run, steps=10**6)
    with pytest.raises(evochart.InputError, match="begun without"):
        evochart.resume(run, operators=[become_homing])


def test_steps_count_the_worlds_ticks(world):
    run = evochart.evolve(world, steps=2e4, settings={"evolution.population": 16})
    ticks = run.history["ticks"]
    assert ticks[-2] < 20_000 <= ticks[-1] and all(count % 12 == 0 for count in ticks)
    assert len(run.population) == 16


def test_a_run_without_a_folder_leaves_nothing(world):
    run = evochart.evolve(world, generations=1)
    folder = run.folder
    assert folder.exists()
    del run
    gc.collect()
    assert not folder.exists() and not list(Path().iterdir())


def test_a_config_gives_what_the_command_does():
    Path("ant.toml").write_text('edition = 2\nworld.kind = "trail"')
    run = evochart.evolve("ant.toml", seed=2, generations=3)
    json_of("run", "ant.toml", "--seed", 2, "--generations", 3, "--out", "ant")
    assert evochart.open("ant").history == run.history


def test_bad_arguments_name_their_cause(run, world):
    with pytest.raises(evochart.InputError, match=r"did you mean 'evolution\.population'"):
        evochart.evolve(world, settings={"evolution.populaton": 8})
    with pytest.raises(evochart.InputError, match="already"):
        evochart.evolve(world, out=run.folder)
    with pytest.raises(evochart.InputError, match="GymWorld"):
        evochart.evolve("CartPole-v1")
    with pytest.raises(evochart.InputError, match="nowhere"):
        evochart.open("nowhere")


def become_homing(chart, random):
    return str(HOMING).replace("> 0", f"> {random.randrange(100) / 1000}")


def test_an_operator_of_ones_own_breeds_and_resumes(world):
    only_ours = {"evolution.own_operators.become_homing": 1e6, "evolution.crossover": 0}
    given = {"operators": [become_homing], "settings": only_ours}
    whole = evochart.evolve(world, generations=4, processes=2, **given)
    assert sum("Walker" in one.chart.states for one in whole.population) > 40

    part = evochart.evolve(world, generations=2, processes=1, out="part", **given)
    with pytest.raises(evochart.InputError, match="become_homing"):
        evochart.resume(part, generations=4)
    evochart.resume(part, generations=4, operators=[become_homing])
    assert part.history == whole.history


def test_an_operators_faults_reach_its_caller(world):
    def fails(chart, random):
        raise KeyError("mine")

    def flies(chart, random):
        return "Bird:\n  - do fly"

    with pytest.raises(KeyError, match="mine"):
        evochart.evolve(world, generations=3, operators=[fails])
    with pytest.raises(evochart.InputError, match=r"'flies'.*fly"):
        evochart.evolve(world, generations=3, operators=[flies])


def answer_all(search):
    walk = make_walk()
    while trials := search.ask():
        search.tell([walk(trial.actor, trial.seed) for trial in trials])
    return search.run


def test_ask_and_tell_is_the_same_search(run):
    told = answer_all(evochart.Search(LINE, seed=3, generations=5, out="told"))
    assert "ask and tell" in command("resume", "told", "--trust").stderr
    assert command("view", "told", "--html", "told.html").returncode == 0
    answer_all(evochart.Search(LINE, generations=12, out="told", resume=True))
    assert told.history == run.history
    assert told.results == run.results


def test_ask_and_tell_needs_no_actor():
    palette = evochart.Palette(events=["ping"], activities=["a", "b"], deterministic=True)
    search = evochart.Search(palette, generations=2)
    while trials := search.ask():
        search.tell(-abs(len(trial.chart.states) - 5) for trial in trials)
    assert max(search.run.history["training"]) == 0


def test_wrong_scores_are_refused_and_may_be_told_again():
    search = evochart.Search(LINE, generations=50)
    trials = search.ask()
    for scores in ([1], [(float("nan"), {"end": 0})] * len(trials), [1] * len(trials)):
        with pytest.raises(evochart.InputError):
            search.tell(scores)
    assert search.ask() == trials
    while search.run.generations == 0:
        search.tell([(1, {"end": 0})] * len(search.ask()))
    search.close()
    assert search.ask() == [] and search.run.champion
