"""Names for the observations and actions of Gymnasium's own environments."""

_LAKE = {"activities": "left down right up"}
_CAR = "position velocity"
_LANDER = "x y x_velocity y_velocity angle spin left_leg_down right_leg_down"

#: By an environment's name without its version, and then by an argument of GymWorld.
KNOWN_NAMES = {
    "Acrobot": {
        "senses": "cos1 sin1 cos2 sin2 spin1 spin2",
        "activities": "swing_back coast swing_on",
    },
    "Blackjack": {"senses": "hand dealer usable_ace", "activities": "stick hit"},
    "CartPole": {"senses": "position velocity angle spin", "activities": "push_left push_right"},
    "CliffWalking": {"activities": "up right down left"},
    "FrozenLake": _LAKE,
    "FrozenLake8x8": _LAKE,
    "LunarLander": {"senses": _LANDER, "activities": "drift fire_left fire_main fire_right"},
    "MountainCar": {"senses": _CAR, "activities": "push_left coast push_right"},
    "MountainCarContinuous": {"senses": _CAR, "activities": "push", "arguments": "force"},
    "Pendulum": {"senses": "height side spin", "activities": "push", "arguments": "torque"},
    "Taxi": {"activities": "south north east west pick_up drop_off"},
}
