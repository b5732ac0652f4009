"""A small game, with faults to order: press the side that each event names, for six ticks.

The parameter `fault` picks one. If a file `fuse` exists, faults of a step wait for as many rounds
as it says. With the parameter `children` a process has some, adds their ids and its own to the
file `pids`, and makes the file `hanging` before it hangs. With `echo`, the outcome is the last
message that it read. `senses` is a list of JSON texts: the senses of the first reports.
"""

import json
import os
import sys
import time


def note_pid():
    with open("pids", "a") as pids:
        print(os.getpid(), file=pids)


def have_children():
    """One stays in our group, and one leaves it as a daemon would."""
    for leaves in (False, True):
        ready, tell = os.pipe()
        if os.fork() == 0:
            if leaves:
                os.setsid()
                if os.fork() != 0:
                    os._exit(0)
            note_pid()
            os.write(tell, b".")
            time.sleep(600)
            os._exit(0)
        os.read(ready, 1)


def misbehave():
    print("last words", file=sys.stderr, flush=True)
    if fault == "crash":
        raise ValueError("the game broke")
    if fault == "signal":
        os.kill(os.getpid(), 9)
    if fault == "hang":
        if parameters.get("children"):
            open("hanging", "w").close()
        time.sleep(600)
    while fault == "flood":
        sys.stdout.write("x" * 65536)
    while fault == "flood_errors":
        sys.stderr.write("y" * 65536)
    os.write(1, parameters["line"].encode() + b"\n")


def report(episode):
    if episode["tick"] == 6 and fault != "endless":
        noise = {"chance": int.from_bytes(os.urandom(2), "big"), "process": os.getpid(),
                 "batch": len(running), "drawing": record}.get(fault, 0)
        return {"score": episode["right"] / 6 + noise, "metrics": {"waves": episode["waves"]},
                "outcome": line if parameters.get("echo") else None}
    episode["side"] = ["left", "right"][episode["seed"] // 3 >> episode["tick"] & 1]
    told = {"events": ["go_" + episode["side"]], "guards": ["late"] if episode["tick"] > 3 else []}
    senses = parameters.get("senses", [])[episode["tick"]:]
    return told | {"senses": json.loads(senses[0])} if senses else told


hello = json.loads(input())
parameters = hello["parameters"]
fault = parameters.get("fault")
if parameters.get("children"):
    note_pid()
    have_children()
declaration = {
    "protocol": 1,
    "description": json.dumps(parameters, sort_keys=True),
    "events": ["go_left", "go_right"],
    "guards": ["late"],
    "activities": ["left", {"name": "right", "colour": "#123456"},
                   {"name": "still", "channel": "hand"}, {"name": "wave", "channel": "hand"}],
    "actions": ["wave_once"],
    "metrics": [{"name": "waves", "scale": 1}],
    "score_scale": 6,
}
print(json.dumps(declaration | json.loads(parameters.get("declare", "{}"))), flush=True)

fuse = int(open("fuse").read()) if os.path.exists("fuse") else 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        fuse -= 1
        record = message["record"]
        running = [{"seed": seed, "tick": 0, "right": 0, "waves": 0} for seed in message["seeds"]]
    elif fuse < 0 and fault in ("crash", "signal", "hang", "flood", "flood_errors", "line"):
        misbehave()
        continue
    for episode, orders in zip(running, message.get("episodes", [])):
        episode["tick"] += 1
        episode["right"] += orders["activities"][0] == episode["side"]
        episode["waves"] += 10 * (orders["activities"][1] == "wave") + len(orders["actions"])
    reports = [report(episode) for episode in running]
    print(json.dumps({"episodes": reports}), flush=True)
    running = [episode for episode, told in zip(running, reports) if "score" not in told]
