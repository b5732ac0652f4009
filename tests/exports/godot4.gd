# What the tests must spell differently for Godot 4. They load it as version.gd.

static func listen(source, event, listener, method, argument):
	source.connect(event, Callable(listener, method).bind(argument))

static func create(path):
	return FileAccess.open(path, FileAccess.WRITE)

static func through_json(value):
	return JSON.parse_string(JSON.stringify(value))
