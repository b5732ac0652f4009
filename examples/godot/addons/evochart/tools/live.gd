extends HTTPRequest
## Shows a running game's agents to [code]evochart edit[/code], and takes the charts that it saves.
##
## The editor leaves its address in a file that only this user can read. That file also has a secret
## which the game never sends, so that nothing else which comes to hold the port can give it code.

const Agent := preload("../agent.gd")
const Watcher := preload("watcher.gd")

const NODE_NAME := "EvochartLive"
const INVITATION := "res://.godot/evochart/editor.json"
const REPORT_MILLISECONDS := 50
const SEARCH_MILLISECONDS := 500

var _agents: Array[Agent] = []
var _watcher: Watcher
var _secret := ""
var _due := 0
var _is_asking := false
## The chart that was last saved, its version, and the activities of the world that it is for.
var _saved: GDScript
var _version := ""
var _activities := []


static func add(agent: Agent) -> void:
	if "--evochart" in OS.get_cmdline_user_args():
		return
	var root := agent.get_tree().root
	if not root.has_meta(NODE_NAME):
		var live: Node = new()
		live.name = NODE_NAME
		root.set_meta(NODE_NAME, live)
		root.add_child.call_deferred(live, false, Node.INTERNAL_MODE_BACK)
	root.get_meta(NODE_NAME)._join(agent)


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	timeout = 5.0
	max_redirects = 0
	request_completed.connect(_on_answer)


func _process(_delta: float) -> void:
	if _is_asking or Time.get_ticks_msec() < _due:
		return
	_due = Time.get_ticks_msec() + SEARCH_MILLISECONDS
	_agents.assign(_agents.filter(is_instance_valid))
	var invitation := _parsed(FileAccess.get_file_as_string(INVITATION))
	if invitation.is_empty():
		_watcher = null
		return
	_secret = invitation.secret
	var address := "http://127.0.0.1:%d%s" % [invitation.port, invitation.path]
	var headers := ["Content-Type: application/json"]
	_is_asking = request(address, headers, HTTPClient.METHOD_POST, JSON.stringify(_report())) == OK


## Empty unless the text is a JSON object.
static func _parsed(text: String) -> Dictionary:
	var reader := JSON.new()
	return reader.data if reader.parse(text) == OK and reader.data is Dictionary else {}


func _join(agent: Agent) -> void:
	_agents.append(agent)
	# His parent may yet give him a chart of its own.
	agent.preparing.connect(_offer_saved.bind(agent))


func _report() -> Dictionary:
	var report := {game = OS.get_process_id(), version = _version, agents = []}
	var counts := {}
	for agent in _agents:
		if agent.is_inside_tree():
			var label := Watcher.name_of(agent)
			counts[label] = counts.get(label, 0) + 1
			label += " (%d)" % counts[label] if counts[label] > 1 else ""
			report.agents.append({id = _id_of(agent), name = label, takes_saved = _fits(agent)})
	if _watcher != null and is_instance_valid(_watcher.agent):
		var agent := _watcher.agent
		var source := agent.chart.source_code if agent.chart != null else ""
		report.watched = _watcher.take()
		# A chart's script opens with the chart, as a comment.
		report.watched.merge({id = _id_of(agent), heading = source.get_slice("\n\n", 0)})
	return report


static func _id_of(agent: Agent) -> String:
	return str(agent.get_instance_id())


func _on_answer(_result: int, _code: int, _head: PackedStringArray, body: PackedByteArray) -> void:
	_is_asking = false
	var answer := _parsed(body.get_string_from_utf8())
	if str(answer.get("secret")) != _secret:
		_watcher = null
		return
	_due = Time.get_ticks_msec() + REPORT_MILLISECONDS
	_agents.assign(_agents.filter(is_instance_valid))
	_activities = answer.activities
	if "source" in answer:
		_take_saved(answer)
	for agent in _agents:
		if _id_of(agent) == answer.watch and (_watcher == null or _watcher.agent != agent):
			_watcher = Watcher.new(agent)


func _take_saved(answer: Dictionary) -> void:
	_version = answer.version
	_saved = GDScript.new()
	_saved.source_code = answer.source
	if _saved.reload() != OK:
		_saved = null
	for agent in _agents:
		_offer_saved(agent)


func _offer_saved(agent: Agent) -> void:
	if _saved != null and _fits(agent):
		agent.chart = _saved


## Whether he is of the kind that the editor's world evolves. A game may have other kinds.
func _fits(agent: Agent) -> bool:
	var own := []
	for names: Array in agent.channels().values():
		own.append_array(names)
	var methods: Array = _saved.HOST_METHODS.keys() if _saved != null else []
	var is_own := func(activity: String) -> bool: return activity in own
	return agent.evolves and _activities.all(is_own) and methods.all(agent.get_parent().has_method)
