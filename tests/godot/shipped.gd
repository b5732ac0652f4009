extends SceneTree
## Plays the main scene once, from the seed after "--", and prints its score.


func _initialize() -> void:
	var game: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	var arena := game.get_node("Arena")
	arena.episode_seed = OS.get_cmdline_user_args()[0].to_int()
	arena.finished.connect(_on_finished)
	root.add_child(game)


func _on_finished(score: float, _metrics: Dictionary, _outcome: String) -> void:
	print(score)
	quit()
