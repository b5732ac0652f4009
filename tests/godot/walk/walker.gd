class_name Walker
extends Node2D

signal bumped(by: Node, hard: bool)

const PALETTE = {
	senses = {along = [0, 60]},
	guards = ["is_far"],
	events = ["bumped"],
	actions = ["ring"],
	activities = {legs = ["stand", "walk"], mouth = ["hush", "sing"]},
	arguments = {stride = [1, 3], pace = [0.5, 2.0]},
	help = {along = "Pixels from the start."},
}


func _init() -> void:
	add_child(EvochartAgent.new())


func along() -> float: return position.x
func is_far() -> bool: return position.x > 20
func ring() -> void: get_parent().rings += 1
func do_stand() -> void: pass
func do_hush() -> void: pass
func do_sing() -> void: pass


func do_walk(stride: int, pace := 1.0) -> void:
	position.x += stride * pace
	if position.x == 4:
		bumped.emit(self, true)
