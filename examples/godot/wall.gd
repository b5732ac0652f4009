@tool
extends StaticBody2D
## Draws its own collision shapes.


func _draw() -> void:
	for part: CollisionShape2D in get_children():
		var box := part.transform * part.shape.get_rect()
		draw_rect(box, Color(0.33, 0.38, 0.47))
