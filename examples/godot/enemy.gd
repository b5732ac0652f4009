extends "fighter.gd"
## An enemy. His chart picks one of the do_ methods in each physics frame.

const Player := preload("player.gd")
const SPEED := 125.0
const SHOT_SPEED := 520.0
const REACH := 27.0
const BLOW := 2

var player: Player
## The middles of the blocks that he can hide behind.
var blocks: PackedVector2Array

#region evochart
const PALETTE = {
	senses = {distance = [0, 400], health_left = [0, 3], ammo_left = [0, 3], player_ammo = [0, 5]},
	guards = ["sees_player", "is_targeted"],
	events = ["hurt"],
	activities = ["charge", "shoot", "circle", "take_cover", "flee"],
	arguments = {radius = [40, 240]},
}

func distance() -> float: return position.distance_to(player.position)
func health_left() -> int: return health
func ammo_left() -> int: return ammo
func player_ammo() -> int: return player.ammo
func sees_player() -> bool: return sees(player.position)
func is_targeted() -> bool: return player.target == self
#endregion


## Runs at the player, and strikes her when she is within reach.
func do_charge() -> void:
	_run_to(player.position, REACH - 4)
	if cooldown <= 0 and position.distance_to(player.position) < REACH:
		cooldown = 0.9
		player.take_damage(BLOW)


## Stands and fires at where she is going, or else moves until he can see her.
func do_shoot() -> void:
	if not sees(player.position):
		_run_to(player.position, 0)
		return
	velocity = Vector2.ZERO
	var flight := position.distance_to(player.position) / SHOT_SPEED
	fire(position.direction_to(player.position + player.velocity * flight) * SHOT_SPEED, 0.9)


## Runs round her, which makes him hard to hit.
func do_circle(radius := 140.0) -> void:
	var towards := position.direction_to(player.position)
	var closing := clampf((position.distance_to(player.position) - radius) / 60.0, -0.7, 0.7)
	var sideways := towards.orthogonal()
	if sideways.dot(velocity) < 0:
		sideways = -sideways
	velocity = (sideways + towards * closing).normalized() * SPEED


## Puts the nearest block between them.
func do_take_cover() -> void:
	var nearest := blocks[0]
	for block in blocks:
		if position.distance_squared_to(block) < position.distance_squared_to(nearest):
			nearest = block
	_run_to(nearest + player.position.direction_to(nearest) * 44.0, 5)


func do_flee() -> void:
	velocity = player.position.direction_to(position) * SPEED


func _run_to(point: Vector2, near_enough: float) -> void:
	var is_there := position.distance_to(point) < near_enough
	velocity = Vector2.ZERO if is_there else position.direction_to(point) * SPEED
