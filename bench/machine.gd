## What the figures were measured on.
extends RefCounted

const SOFTWARE_NAMES := "(?i)llvmpipe|softpipe|swiftshader|basic render|software"


## Compatibility reports no adapter type, so the name counts too.
static func is_software() -> bool:
	return (
		RenderingServer.get_video_adapter_type() == RenderingDevice.DEVICE_TYPE_CPU
		or RegEx.create_from_string(SOFTWARE_NAMES).search(RenderingServer.get_video_adapter_name())
	)


static func describe() -> String:
	return (
		"Godot %s, %s on %s%s\n%s, %d threads"
		% [
			Engine.get_version_info().string,
			RenderingServer.get_current_rendering_method(),
			RenderingServer.get_video_adapter_name(),
			": a SOFTWARE renderer, whose times are not a GPU's" if is_software() else "",
			OS.get_processor_name(),
			OS.get_processor_count(),
		]
	)
