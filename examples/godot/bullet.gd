extends CharacterBody2D
## Flies until it hits a wall or a foe.


func _physics_process(delta: float) -> void:
	var hit := move_and_collide(velocity * delta)
	if hit == null:
		return
	if hit.get_collider().has_method("take_damage"):
		hit.get_collider().take_damage(1)
	queue_free()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 2.5, Color.WHITE)
