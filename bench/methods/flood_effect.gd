## The passes of flood.gd: seeds from the stencil, then a compute pass for each jump. The last jump
## draws the line too, which saves a pass.
extends CompositorEffect

const Paints := preload("../paints.gd")

const SOURCE := "res://bench/shaders/flood.glslinc"
const GROUP_SIZE := 8
const CONTEXT := &"bench_flood"

var _device := RenderingServer.get_rendering_device()
## Mobile's colour buffer is no storage image, so its line is a fragment pass. It holds half values.
var _mobile := RenderingServer.get_current_rendering_method() == "mobile"
var _width_px: int
var _jumps_px: PackedInt32Array
var _sampler := _device.sampler_create(RDSamplerState.new())
var _shaders: Dictionary[String, RID] = {}  # by the pass's define
var _pipelines: Dictionary[String, RID] = {}  # freed with their shaders


func _init(width_px: int, jumps_px: PackedInt32Array) -> void:
	effect_callback_type = EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
	_width_px = width_px
	_jumps_px = jumps_px
	_compile("SEED", true)
	_compile("JUMP", false)
	_compile("LINE", _mobile)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_device.free_rid(_sampler)
		for shader: RID in _shaders.values():
			_device.free_rid(shader)


func _render_callback(_type: int, data: RenderData) -> void:
	var buffers := data.get_render_scene_buffers() as RenderSceneBuffersRD
	var size := buffers.get_internal_size()
	var seeds: Array[RID] = [_seed_texture(buffers, &"even"), _seed_texture(buffers, &"odd")]
	_draw_seeds(seeds[0], buffers.get_depth_layer(0))
	for jump in _jumps_px.slice(0, -1):
		_dispatch("JUMP", seeds[0], seeds[1], _constants(size, jump), size)
		seeds.reverse()
	var constants := _constants(size, _jumps_px[-1])
	if _mobile:
		_draw_line(seeds[0], buffers.get_color_layer(0), constants)
	else:
		_dispatch("LINE", seeds[0], buffers.get_color_layer(0), constants, size)


func _compile(define: String, raster: bool) -> void:
	var template := "#version 450\n#define %s\n#define %s\n#define GROUP_SIZE %d\n%s"
	var code := FileAccess.get_file_as_string(SOURCE)
	var source := RDShaderSource.new()
	for stage: String in ["vertex", "fragment"] if raster else ["compute"]:
		source.set("source_" + stage, template % [define, stage.to_upper(), GROUP_SIZE, code])
	var spirv := _device.shader_compile_spirv_from_source(source)
	_shaders[define] = _device.shader_create_from_spirv(spirv)
	if not raster:
		_pipelines[define] = _device.compute_pipeline_create(_shaders[define])


## The view owns it, and makes it on first use.
func _seed_texture(buffers: RenderSceneBuffersRD, texture_name: StringName) -> RID:
	const USAGE := (
		RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
		| RenderingDevice.TEXTURE_USAGE_STORAGE_BIT
		| RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT
	)
	return buffers.create_texture(
		CONTEXT,
		texture_name,
		RenderingDevice.DATA_FORMAT_R32_UINT,
		USAGE,
		RenderingDevice.TEXTURE_SAMPLES_1,
		buffers.get_internal_size(),
		1,
		1,
		true,
		false
	)


func _constants(size: Vector2i, jump_px: int) -> PackedByteArray:
	var ink := Paints.INK.srgb_to_linear() * (0.5 if _mobile else 1.0)
	return (
		PackedFloat32Array([ink.r, ink.g, ink.b, _width_px]).to_byte_array()
		+ PackedInt32Array([size.x - 1, size.y - 1, jump_px, 0]).to_byte_array()
	)


func _draw_seeds(target: RID, depth: RID) -> void:
	var framebuffer := FramebufferCacheRD.get_cache_multipass([target, depth], [], 1)
	if "SEED" not in _pipelines:
		var tests := RDPipelineDepthStencilState.new()
		tests.enable_stencil = true
		for face: String in ["front", "back"]:
			tests.set(face + "_op_compare", RenderingDevice.COMPARE_OP_EQUAL)
			tests.set(face + "_op_compare_mask", 0xFF)
			tests.set(face + "_op_reference", Paints.STENCIL_REFERENCE)
		var replace := RDPipelineColorBlendStateAttachment.new()
		_create_raster_pipeline("SEED", framebuffer, tests, replace)
	var list := _device.draw_list_begin(
		framebuffer, RenderingDevice.DRAW_CLEAR_COLOR_0, [Color(0, 0, 0, 0)]
	)
	_device.draw_list_bind_render_pipeline(list, _pipelines.SEED)
	_device.draw_list_draw(list, false, 1, 3)
	_device.draw_list_end()


func _draw_line(seeds: RID, target: RID, constants: PackedByteArray) -> void:
	var framebuffer := FramebufferCacheRD.get_cache_multipass([target], [], 1)
	if "LINE" not in _pipelines:
		var mix := RDPipelineColorBlendStateAttachment.new()
		mix.set_as_mix()
		_create_raster_pipeline("LINE", framebuffer, RDPipelineDepthStencilState.new(), mix)
	var uniforms := UniformSetCacheRD.get_cache(_shaders.LINE, 0, [_sampled(seeds)])
	var list := _device.draw_list_begin(framebuffer)
	_device.draw_list_bind_render_pipeline(list, _pipelines.LINE)
	_device.draw_list_bind_uniform_set(list, uniforms, 0)
	_device.draw_list_set_push_constant(list, constants, constants.size())
	_device.draw_list_draw(list, false, 1, 3)
	_device.draw_list_end()


func _dispatch(
	define: String, seeds: RID, target: RID, constants: PackedByteArray, size: Vector2i
) -> void:
	var image := RDUniform.new()
	image.uniform_type = RenderingDevice.UNIFORM_TYPE_IMAGE
	image.binding = 1
	image.add_id(target)
	var uniforms := UniformSetCacheRD.get_cache(_shaders[define], 0, [_sampled(seeds), image])
	var groups := Vector2i((Vector2(size) / GROUP_SIZE).ceil())
	var list := _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipelines[define])
	_device.compute_list_bind_uniform_set(list, uniforms, 0)
	_device.compute_list_set_push_constant(list, constants, constants.size())
	_device.compute_list_dispatch(list, groups.x, groups.y, 1)
	_device.compute_list_end()


func _sampled(texture: RID) -> RDUniform:
	var uniform := RDUniform.new()
	uniform.uniform_type = RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE
	uniform.add_id(_sampler)
	uniform.add_id(texture)
	return uniform


func _create_raster_pipeline(
	define: String,
	framebuffer: RID,
	tests: RDPipelineDepthStencilState,
	mix: RDPipelineColorBlendStateAttachment
) -> void:
	var blend := RDPipelineColorBlendState.new()
	blend.attachments = [mix]
	_pipelines[define] = _device.render_pipeline_create(
		_shaders[define],
		_device.framebuffer_get_format(framebuffer),
		RenderingDevice.INVALID_FORMAT_ID,
		RenderingDevice.RENDER_PRIMITIVE_TRIANGLES,
		RDPipelineRasterizationState.new(),
		RDPipelineMultisampleState.new(),
		tests,
		blend
	)
