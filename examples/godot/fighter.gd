extends CharacterBody2D
## What the player and the enemies share: health, a gun, and walking round walls.

signal hurt
signal fell

const Bullet := preload("bullet.tscn")
const RADIUS := 10.0
const WALLS := 1

@export var colour := Color.WHITE
@export var most_health := 3
@export var most_ammo := 3
## The physics layer of those whom its bullets hit.
@export_flags_2d_physics var foes := 0

var health := 0
var ammo := 0
## Seconds until it can attack again.
var cooldown := 0.0

var _ray := PhysicsRayQueryParameters2D.create(Vector2.ZERO, Vector2.ZERO, WALLS)


func _ready() -> void:
	health = most_health
	ammo = most_ammo


func _physics_process(delta: float) -> void:
	cooldown -= delta
	if velocity == Vector2.ZERO:
		return
	if is_on_wall() and velocity.dot(get_wall_normal()) < 0:
		var along := get_wall_normal().orthogonal()
		velocity = along * velocity.length() * (1.0 if along.dot(velocity) >= 0 else -1.0)
	move_and_slide()


func _draw() -> void:
	draw_circle(Vector2.ZERO, RADIUS, colour, true, -1, true)
	draw_rect(Rect2(-12, -18, 24.0 * health / most_health, 3), Color.LIGHT_GREEN)
	for shot in ammo:
		draw_rect(Rect2(4 * shot - 2 * most_ammo + 1, 13, 2, 4), Color.GOLD)


func sees(point: Vector2) -> bool:
	_ray.from = position
	_ray.to = point
	return get_world_2d().direct_space_state.intersect_ray(_ray).is_empty()


func fire(shot_velocity: Vector2, pause: float) -> void:
	if ammo == 0 or cooldown > 0:
		return
	ammo -= 1
	cooldown = pause
	queue_redraw()
	var bullet: CharacterBody2D = Bullet.instantiate()
	bullet.position = position
	bullet.velocity = shot_velocity
	bullet.collision_mask = WALLS | foes
	bullet.modulate = colour.lightened(0.5)
	add_sibling(bullet)


func take_damage(amount: int) -> void:
	if health == 0:
		return
	health = maxi(health - amount, 0)
	queue_redraw()
	(hurt if health > 0 else fell).emit()


#region evochart
func replay_label() -> String:
	return "health %d, ammo %d" % [health, ammo]
#endregion
