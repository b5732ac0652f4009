extends Node2D
## One fight: three enemies against the player, until a side falls or time is up.

const Enemy := preload("enemy.gd")
const Player := preload("player.gd")

@export var player_health := 12
@export var seconds := 15.0

@onready var player: Player = $Player
@onready var notice: Label = $Notice

#region evochart
const METRICS = ["wins", "survivors"]

func reset(episode_seed: int) -> void:
	player.luck.seed = episode_seed
	place_fighters(player.luck)
	notice.visible = not $Arena.is_training

func report(score: float, outcome: String) -> void:
	$Arena.finish(score, {wins = player.health == 0, survivors = player.enemies.size()}, outcome)
#endregion


func _ready() -> void:
	player.most_health = player_health
	player.health = player_health
	player.fell.connect(_end.bind("The player fell"))
	var blocks := PackedVector2Array()
	for block: Node2D in $Blocks.get_children():
		blocks.append(block.position)
	for enemy: Enemy in $Enemies.get_children():
		enemy.player = player
		enemy.blocks = blocks
		enemy.fell.connect(_on_enemy_fell.bind(enemy))
		player.enemies.append(enemy)


func _physics_process(delta: float) -> void:
	seconds -= delta
	if seconds <= 0 and not player.is_steered:
		_end("Time ran out")


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept") and not is_physics_processing():
		get_tree().reload_current_scene()
	elif is_physics_processing() and event.is_pressed() and not event.is_echo():
		player.is_steered = true


## The player starts near the middle, and each enemy somewhere along the left or the right wall.
func place_fighters(luck: RandomNumberGenerator) -> void:
	player.position = Vector2(luck.randf_range(290, 350), luck.randf_range(170, 230))
	player.reset_physics_interpolation()
	for at in player.enemies.size():
		var side := 45.0 if luck.randf() < 0.5 else 595.0
		player.enemies[at].position = Vector2(side, 50 + 110 * at + luck.randf_range(0, 80))
		player.enemies[at].reset_physics_interpolation()


func _on_enemy_fell(enemy: Enemy) -> void:
	player.enemies.erase(enemy)
	enemy.queue_free()
	if player.enemies.is_empty():
		_end("The enemies fell")


## The enemies earn half for the damage that they did, and if they win, half for their own health.
func _end(outcome: String) -> void:
	if not is_physics_processing():
		return
	var score := 0.5 * (1.0 - float(player.health) / player_health)
	for enemy in player.enemies:
		score += 0.5 * enemy.health / enemy.most_health / 3.0 if player.health == 0 else 0.0
	notice.text = "%s. The enemies score %.3f. Enter starts again." % [outcome, score]
	propagate_call("set_physics_process", [false])
	report(score, outcome)
