# Plays steps on a generated script, and gives the lines that code_trial.hpp describes.

const Version = preload("version.gd")
const COIN_ROUNDS = 6

var _script
var _chart
var _words = ""
var _tossing = false
var _coin = 1
var _senses = {}
var _bytes = StreamPeerBuffer.new()

func _say(mark, number):
	_words += mark + str(number) + " "

func _ask(id, answer):
	_say("g", id)
	if _tossing:
		_coin = _coin * 6364136223846793005 + 1442695040888963407
		answer = _coin < 0
	# Each guard answers with another of the values that an `if` can test.
	return ([true, 500, 0.5, self, "yes", [0]] if answer else [false, 0, 0.0, null, "", []])[id % 6]

# Doubles travel as their bits, since Godot neither reads nor prints all decimals exactly.
func _from_bits(bits):
	_bytes.seek(0)
	_bytes.put_64(bits)
	_bytes.seek(0)
	return _bytes.get_double()

func _hear(argument):
	if not (argument is float):
		_say("n", 0 if argument == null else 1)
		return
	_bytes.seek(0)
	_bytes.put_double(argument)
	_bytes.seek(0)
	_say("p", _bytes.get_64())

func _tell(state, mark):
	_say(mark, state - 1)

func _renew():
	_chart = _script.new(self)
	Version.listen(_chart, "entered", self, "_tell", "+")
	Version.listen(_chart, "exited", self, "_tell", "-")

# Goes on in a new chart, restored from the last. A step is [event, ticks, sense or -1, value].
func _take(step):
	if step[2] >= 0:
		_senses[step[2]] = _from_bits(step[3])
		return true
	var snapshot = _chart.save()
	_renew()
	_chart.restore(snapshot)
	var ended
	if step[0] != "":
		ended = _chart.send(_script.find_event(step[0]))
	elif _tossing and _chart.has_method("update"):
		ended = _chart.update(_from_bits(step[3]))
	else:
		ended = _chart.advance(step[1])
	if _tossing:
		_chart.act()
		_say("t", _chart.now())
	return ended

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
	_senses.clear()
	var ended = _chart.start()
	for i in COIN_ROUNDS * steps.size():
		ended = ended and _take(steps[i % steps.size()])
	_chart.host = null
	return trace + "\n" + (_words if ended else "loop") + "\n"
