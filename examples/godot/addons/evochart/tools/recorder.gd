extends RefCounted
## Draws an episode for evochart's replays, as seen from above: its walls, and all that moves.
##
## The walls are the 2D static bodies and tiles as they stand at the end. What moves is every other
## body or area, and each agent's parent.

const Agent := preload("../agent.gd")
const Watcher := preload("watcher.gd")

## Added to the rank of a look whose node was not made with the scene.
const LATE := 1000
## The cells along the map's longer side.
const CELLS := 64

var _stage: Viewport
var _watchers: Array[Watcher] = []
var _names: Array[String] = []
var _frames: Array[Dictionary] = []
## The kinds of thing that have been seen, each with its rank.
var _looks: Dictionary[String, int] = {}
var _bounds := Rect2()
var _has_bounds := false


func _init(stage: Viewport) -> void:
	_stage = stage


func add(agent: Agent) -> void:
	_watchers.append(Watcher.new(agent))
	_names.append(Watcher.name_of(agent))


func add_frame() -> void:
	var frame := {agents = [], entities = []}
	var numbers: Dictionary[Node, int] = {}
	for number in _watchers.size():
		var told := _watchers[number].take()
		var agent := _watchers[number].agent
		if is_instance_valid(agent) and agent.is_inside_tree():
			numbers[agent.get_parent()] = number
		elif told.fired.is_empty() and told.events.is_empty():
			continue
		frame.agents.append(told.merged({number = number}))
	_add_entities(_stage, numbers, frame.entities)
	# The last is on top. What comes later than the scene does, such as a bullet, lies beneath.
	frame.entities.sort_custom(_lies_beneath)
	_frames.append(frame)


## The map, and then each frame, with positions in its cells.
func lines() -> Array[Dictionary]:
	var walked := _bounds
	_has_bounds = false
	_cover_walls(_stage)
	if not _has_bounds or not _bounds.encloses(walked):
		_cover(walked.grow(walked.size[walked.size.max_axis_index()] * 0.05))
	var cell := maxf(_bounds.size[_bounds.size.max_axis_index()], 1.0) / CELLS
	var size := Vector2i((_bounds.size / cell).round()).maxi(1)
	for frame in _frames:
		var shown: Array[Dictionary] = []
		for entity: Dictionary in frame.entities:
			var at: Vector2 = (entity.at - _bounds.position) / cell
			if Rect2(Vector2.ZERO, size).grow(1).has_point(at):
				at = at.clamp(Vector2.ZERO, size)
				entity.at = [snappedf(at.x - 0.5, 0.01), snappedf(at.y - 0.5, 0.01)]
				shown.append(entity)
		frame.entities = shown
	var looks := _looks.keys()
	looks.sort_custom(func(one: String, other: String) -> bool: return _looks[one] < _looks[other])
	var told: Array[Dictionary] = [{grid = _grid(size, cell), looks = looks, names = _names}]
	told.append_array(_frames)
	return told


func _add_entities(node: Node, numbers: Dictionary[Node, int], entities: Array) -> void:
	var is_agent := node in numbers
	var collides := node is CollisionObject2D or node is CollisionObject3D
	var moves := collides and node.get_class() not in ["StaticBody2D", "StaticBody3D"]
	if (moves or is_agent) and "global_position" in node and node.is_visible_in_tree():
		var place: Variant = node.get("global_position")
		var at: Vector2 = place if place is Vector2 else Vector2(place.x, place.z)
		var entity := {look = Watcher.kind_of(node), at = at}
		if is_agent:
			entity.agent = numbers[node]
		if node.has_method("replay_label"):
			entity.label = str(node.call("replay_label"))
		if at.is_finite():
			entities.append(entity)
			_looks.get_or_add(entity.look, _looks.size() + (0 if is_agent or node.owner else LATE))
			# A stray bullet must not stretch the map.
			var walks := node is CharacterBody2D or node is CharacterBody3D
			if is_agent or _frames.is_empty() or (walks and node.owner):
				_cover(Rect2(at, Vector2.ZERO))
		# Its hit boxes and the like are not things of their own.
		if numbers.keys().all(func(host: Node) -> bool: return not node.is_ancestor_of(host)):
			return
	for child in node.get_children():
		_add_entities(child, numbers, entities)


func _lies_beneath(one: Dictionary, other: Dictionary) -> bool:
	return _looks[one.look] > _looks[other.look]


func _cover(area: Rect2) -> void:
	_bounds = _bounds.merge(area) if _has_bounds else area
	_has_bounds = true


func _cover_walls(node: Node) -> void:
	var body := node as StaticBody2D
	for holder in body.get_shape_owners() if body != null else PackedInt32Array():
		var placed := body.global_transform * body.shape_owner_get_transform(holder)
		for at in body.shape_owner_get_shape_count(holder):
			var shape := body.shape_owner_get_shape(holder, at)
			if shape is not WorldBoundaryShape2D:
				_cover(placed * shape.get_rect())
	var tiles := node as TileMapLayer
	if tiles != null and tiles.tile_set != null and tiles.get_used_rect().has_area():
		var scaled := tiles.global_transform.scaled_local(tiles.tile_set.tile_size)
		_cover(scaled * Rect2(tiles.get_used_rect()))
	for child in node.get_children():
		_cover_walls(child)


## Rows of "#" for a wall and "." for the rest.
func _grid(size: Vector2i, cell: float) -> Array[String]:
	var space := _stage.find_world_2d().direct_space_state
	var probe := RectangleShape2D.new()
	probe.size = Vector2.ONE * cell / 2
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = probe
	var is_wall := func(hit: Dictionary) -> bool:
		return hit.collider is TileMapLayer or hit.collider is StaticBody2D
	var rows: Array[String] = []
	for y in size.y:
		var row := ""
		for x in size.x:
			query.transform = Transform2D(0, _bounds.position + Vector2(x + 0.5, y + 0.5) * cell)
			row += "#" if space.intersect_shape(query).any(is_wall) else "."
		rows.append(row)
	return rows
