extends RefCounted
## One rendered frame, in 8-bit sRGB. Per-pixel arrays run row by row, here and in Silhouette.

enum { RED, GREEN, BLUE }

const Silhouette = preload("silhouette.gd")

var image: Image
var size: Vector2i
var bytes: PackedByteArray


func _init(frame: Image):
	image = frame
	image.convert(Image.FORMAT_RGB8)
	size = image.get_size()
	bytes = image.get_data()


## Per pixel, the opacity with which a channel's pure colour was blended over none of that colour.
func amounts(channel := RED) -> PackedFloat32Array:
	# Compatibility blends sRGB values. The others blend linear light, and encode it afterwards.
	var blends_srgb := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	var decoded := PackedFloat32Array()
	for byte in 256:
		var stored := Color.from_rgba8(byte, 0, 0)
		decoded.append(stored.r if blends_srgb else stored.srgb_to_linear().r)

	var values := PackedFloat32Array()
	values.resize(size.x * size.y)
	for i in values.size():
		values[i] = decoded[bytes[3 * i + channel]]
	return values


func silhouette() -> Silhouette:
	return Silhouette.new(size, amounts(BLUE))


## The sum of amounts(), in pixels.
func area(channel := RED) -> float:
	var sum := 0.0
	for amount in amounts(channel):
		sum += amount
	return sum


## Per pixel, the largest difference in any channel, in 8-bit steps.
func differences(other) -> PackedFloat32Array:
	var theirs: PackedByteArray = other.bytes
	var values := PackedFloat32Array()
	values.resize(size.x * size.y)
	for i in bytes.size():
		if bytes[i] != theirs[i]:
			values[i / 3] = maxf(values[i / 3], absi(bytes[i] - theirs[i]))
	return values
