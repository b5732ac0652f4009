# Plays steps on a generated script, and gives the lines that code_trial.hpp describes.

const Version = preload("version.gd")
const COIN_ROUNDS = 6

var _script
var _chart
var _words = ""
var _tossing = false
var _coin = 1

func _say(mark, number):
	_words += mark + str(number) + " "

func _ask(id, answer):
	_say("g", id)
	if _tossing:
		_coin = _coin * 6364136223846793005 + 1442695040888963407
		answer = _coin < 0
	# Each guard answers with another of the values that an `if` can test.
	return ([true, 500, 0.5, self, "yes", [0]] if answer else [false, 0, 0.0, null, "", []])[id % 6]

func _tell(state, mark):
	_say(mark, state - 1)

func _renew():
	_chart = _script.new(self)
	Version.listen(_chart, "entered", self, "_tell", "+")
	Version.listen(_chart, "exited", self, "_tell", "-")

# Goes on in a new chart, restored from the last. A step is an event's name or a count of ticks.
func _take(step):
	var snapshot = _chart.save()
	_renew()
	_chart.restore(snapshot)
	return _chart.send(_script.find_event(step)) if step is String else _chart.advance(step)

func _describe():
	_chart.act()
	for state_name in _script.STATE_NAMES:
		if _chart.is_active(_script.find_state(state_name)):
			_tell(_script.find_state(state_name), "s")
	if "variables" in _chart:
		for value in _chart.variables.values():
			_say("v", value)
	_words += "| "

func _play(chart_script, steps):
	_script = chart_script
	_renew()
	_chart.start()
	_describe()
	for step in steps:
		_take(step)
		_describe()
	var trace = _words
	_words = ""
	_tossing = true
	var ended = _chart.start()
	for i in COIN_ROUNDS * steps.size():
		ended = ended and _take(steps[i % steps.size()])
	_chart.host = null
	return trace + "\n" + (_words if ended else "loop") + "\n"
