# What the tests must spell differently for Godot 3. They load it as version.gd.

static func listen(source, event, listener, method, argument):
	source.connect(event, listener, method, [argument])

static func create(path):
	var file = File.new()
	file.open(path, File.WRITE)
	return file

static func through_json(value):
	return parse_json(to_json(value))
