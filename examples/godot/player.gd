extends "fighter.gd"
## The player. A script plays her until a person presses a key.

const Fighter := preload("fighter.gd")
const SPEED := 95.0
const SHOT_SPEED := 400.0
const SHOT_SECONDS := 0.3
const RELOAD_SECONDS := 1.6
## The script backs away from enemies within this many pixels.
const WARY := 130.0
const MIDDLE := Vector2(320, 200)

var enemies: Array[Fighter] = []
var luck := RandomNumberGenerator.new()
var is_steered := false
## Whom the script is aiming at, or null.
var target: Fighter

var _turn := 1.0
var _plan_seconds := 0.0
var _heading := Vector2.ZERO


func _physics_process(delta: float) -> void:
	if is_steered:
		_obey()
	else:
		_play(delta)
	if ammo == 0 and cooldown < SHOT_SECONDS - RELOAD_SECONDS:
		ammo = most_ammo
		queue_redraw()
	super(delta)


func _obey() -> void:
	var held := func(key: Key) -> float: return float(Input.is_physical_key_pressed(key))
	var keys := Vector2(held.call(KEY_D) - held.call(KEY_A), held.call(KEY_S) - held.call(KEY_W))
	keys += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = keys.limit_length() * SPEED
	var aim := position.direction_to(get_global_mouse_position())
	target = null
	for enemy in enemies:
		if aim.dot(position.direction_to(enemy.position)) > 0.95:
			target = enemy
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) or Input.is_physical_key_pressed(KEY_SPACE):
		fire(aim * SHOT_SPEED, SHOT_SECONDS)


func _play(delta: float) -> void:
	_plan_seconds -= delta
	if _plan_seconds <= 0:
		_plan_seconds = 0.2
		_plan()
	velocity = _heading * SPEED
	if is_instance_valid(target) and ammo > 0 and cooldown <= 0:
		var aim := position.direction_to(target.position).rotated(luck.randf_range(-0.05, 0.05))
		fire(aim * SHOT_SPEED, SHOT_SECONDS)


## Aims at the nearest enemy in sight, keeps her distance, and circles the middle.
func _plan() -> void:
	if luck.randf() < 0.08:
		_turn = -_turn
	var inward := (MIDDLE - position) / 200.0
	var push := inward * inward.length() + inward.normalized().orthogonal() * _turn * 0.4
	var nearest := INF
	target = null
	for enemy in enemies:
		var gap := position.distance_to(enemy.position)
		push += enemy.position.direction_to(position) * maxf(1.0 - gap / WARY, 0.0) * 3.0
		if gap < nearest and sees(enemy.position):
			nearest = gap
			target = enemy
	_heading = (push * 1.5).limit_length()
