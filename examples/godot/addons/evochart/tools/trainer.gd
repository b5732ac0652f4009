extends SceneTree
## The main loop under which evochart runs a game. It plays episodes, each in an arena of its own.
##
## A request comes on standard input, as ten digits for its length and then that many bytes of JSON.
## Each answer is MARK and a line of JSON. The other side is sim/godot/ in evochart's source.

const Agent := preload("../agent.gd")
const Declaration := preload("declaration.gd")
const Episode := preload("episode.gd")
const Recorder := preload("recorder.gd")

const PROTOCOL := 1
const MARK := "#evochart#"
const LENGTH_DIGITS := 10
## evochart takes silence for a game that hangs, and an empty answer for one that is at work.
const PULSE_MILLISECONDS := 100
const LINGER_MILLISECONDS := 1200
## Compiling a chart costs as much as a short episode, so at least so many are remembered.
const CHARTS_KEPT := 256

var _hello := {}
var _scene: PackedScene
var _autoloads: Array[Node] = []
var _declaration: Declaration
var _request := {}
## The request's episodes are numbered chart by chart, and this is the next to begin.
var _next := 0
var _running: Dictionary[Viewport, Episode] = {}
var _recent_charts := {}
var _older_charts := {}
## Pushes each answer out of a buffer that the project has asked Godot not to flush.
var _padding := ""
## What to add to a message, if the game has nodes that ask what is on screen.
var _blindness := ""
var _time_scale := 1.0
var _said_at := 0
var _frame_due := 0
var _closes_at := 0


func _initialize() -> void:
	Engine.print_to_stdout = false
	Engine.print_error_messages = true
	if not ProjectSettings.get_setting_with_override("application/run/flush_stdout_on_print"):
		_padding = "\n".rpad(8192)
	# A project that takes warnings for errors would refuse the charts, which are untyped.
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", false)
	ProjectSettings.settings_changed.emit()
	physics_interpolation = false
	root.gui_disable_input = true
	node_added.connect(_on_node_added)


func _process(_delta: float) -> bool:
	for stage: Viewport in _running.keys():
		var episode := _running[stage]
		episode.end_frame()
		if _declaration == null and is_instance_valid(episode.first_agent):
			_declare(episode)
		elif episode.result.is_empty() or _lingers():
			continue
		elif _declaration == null and "error" not in episode.result:
			_say({error = "no EvochartAgent that evolves took a tick" + _blindness})
		else:
			for line in episode.lines():
				_say(line)
		_clear(stage)
	if _running.is_empty() and _next == _episode_count() and not _take_request():
		return true
	while _running.size() < _hello.arenas and _next < _episode_count():
		_begin_episode()
	if Time.get_ticks_msec() - _said_at > PULSE_MILLISECONDS:
		_say_line("")
	if "ticks_a_second" in _request:
		_frame_due = maxi(_frame_due + int(1e6 / _request.ticks_a_second), Time.get_ticks_usec())
		OS.delay_usec(maxi(_frame_due - Time.get_ticks_usec(), 0))
	return false


## In a window, the end of an episode stays in view for a moment.
func _lingers() -> bool:
	if "ticks_a_second" in _request and _closes_at == 0:
		_closes_at = Time.get_ticks_msec() + LINGER_MILLISECONDS
		paused = true
	return Time.get_ticks_msec() < _closes_at


func _episode_count() -> int:
	return 0 if _request.is_empty() else _request.charts.size() * _request.seeds.size()


## Waits for one. Returns false if there will be no more, or nothing can be played.
func _take_request() -> bool:
	var length := OS.read_buffer_from_stdin(LENGTH_DIGITS).get_string_from_ascii().to_int()
	if length == 0:
		return false
	_request = JSON.parse_string(OS.read_buffer_from_stdin(length).get_string_from_utf8())
	_next = 0
	if _request.type == "play":
		return true
	_hello = _request
	_autoloads = root.get_children()
	_time_scale = Engine.time_scale
	# The palette is that of the first agent to appear in an episode.
	_request = {charts = [""], seeds = [0]}
	var path: String = _hello.scene
	if path.is_empty():
		path = ProjectSettings.get_setting("application/run/main_scene")
	if path.is_empty():
		_say({error = "the project has no main scene; set world.scene"})
		return false
	_scene = load(path) as PackedScene if ResourceLoader.exists(path) else null
	if _scene == null:
		_say({error = "the scene %s cannot be loaded; check world.scene" % path})
	return _scene != null


func _declare(episode: Episode) -> void:
	_declaration = Declaration.new(episode.first_agent, episode.arena)
	var fault: String = episode.result.get("error", _declaration.fault)
	if not fault.is_empty():
		_say({error = fault})
		return
	_say({
		protocol = PROTOCOL,
		engine = Engine.get_version_info().string,
		scene = _scene.resource_path,
		ticks_a_second = Engine.physics_ticks_per_second,
		palette = _declaration.palette,
		remark = _blindness,
	})


func _begin_episode() -> void:
	var seeds: Array = _request.seeds
	@warning_ignore("integer_division")
	var chart := _compiled(_request.charts[_next / seeds.size()])
	var episode := Episode.new(_next, chart, _declaration, _hello.max_ticks)
	var episode_seed: int = seeds[_next % seeds.size()]
	_next += 1
	var stage := _new_stage()
	_running[stage] = episode
	if _request.get("record", false):
		episode.recorder = Recorder.new(stage)
	# The arena seeds it again, but some nodes draw before that is ready.
	seed(episode_seed)
	paused = false
	Engine.time_scale = _time_scale
	var game := _scene.instantiate()
	if not episode.prepare(game, episode_seed, _hello.parameters):
		game.free()
		return
	if stage == root:
		game.tree_entered.connect(set_current_scene.bind(game), CONNECT_ONE_SHOT)
	stage.add_child(game)


## Each episode has physics of its own. One that plays alone is the current scene, as in the game.
func _new_stage() -> Viewport:
	if _hello.arenas == 1:
		root.world_2d = World2D.new()
		# Godot still uses the old one while it changes over.
		var _old := root.world_3d
		root.world_3d = World3D.new()
		return root
	var stage := SubViewport.new()
	stage.size = Vector2i(root.get_visible_rect().size)
	stage.world_3d = World3D.new()
	stage.render_target_update_mode = SubViewport.UPDATE_DISABLED
	root.add_child(stage)
	return stage


func _clear(stage: Viewport) -> void:
	_running.erase(stage)
	if stage != root:
		stage.free()
		return
	for node in root.get_children():
		if node not in _autoloads:
			node.free()


func _on_node_added(node: Node) -> void:
	if node is VisibleOnScreenNotifier2D or node is VisibleOnScreenNotifier3D:
		_blindness = "; its %s never sees the screen, as there is none" % node.get_class()
	if node is not Agent:
		return
	var stage := node.get_viewport()
	while stage != root and stage not in _running:
		stage = stage.get_parent().get_viewport()
	if stage in _running:
		_running[stage].join(node as Agent)
	elif (node as Agent).evolves:
		_say({error = "%s is outside its arena; set world.arenas = 1" % node.get_path()})


func _compiled(source: String) -> GDScript:
	if source.is_empty() or source in _recent_charts:
		return _recent_charts.get(source)
	var script: GDScript = _older_charts.get(source)
	if script == null:
		script = GDScript.new()
		script.source_code = source
		script.reload()
	if _recent_charts.size() == CHARTS_KEPT:
		_older_charts = _recent_charts
		_recent_charts = {}
	_recent_charts[source] = script
	return script


func _say(answer: Dictionary) -> void:
	_say_line(JSON.stringify(answer, "", false, true))


func _say_line(line: String) -> void:
	_said_at = Time.get_ticks_msec()
	Engine.print_to_stdout = true
	print(MARK, line, _padding)
	Engine.print_to_stdout = false
