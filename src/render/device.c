#include "render/device.h"

#include <stdio.h>

GdObject *limn_device;

static GdRid sampler, records;
static GdPacked constants;

void limn_device_free(GdRid *rid) {
	if (rid->id)
		gd_RenderingDevice_free_rid(limn_device, *rid);
	*rid = GD_NO_RID;
}

static void set_stage(GdObject *source, int stage, const char *prefix, const char *code) {
	char head[128];
	(void)snprintf(head, sizeof head, "#version 450\n#define LIMN_VERTEX %d\n%s",
	               stage == GD_RenderingDevice_SHADER_STAGE_VERTEX, prefix);
	GdString text = limn_string_joined(head, code);
	gd_RDShaderSource_set_stage_source(source, stage, &text);
	gd_String_destroy(&text);
}

GdRid limn_device_shader_create(const char *prefix, const char *code, bool compute) {
	GdObject *source = limn_object_create(GD_NAME(RDShaderSource));
	if (compute) {
		set_stage(source, GD_RenderingDevice_SHADER_STAGE_COMPUTE, prefix, code);
	} else {
		set_stage(source, GD_RenderingDevice_SHADER_STAGE_VERTEX, prefix, code);
		set_stage(source, GD_RenderingDevice_SHADER_STAGE_FRAGMENT, prefix, code);
	}
	GdObject *spirv =
	    gd_RenderingDevice_shader_compile_spirv_from_source(limn_device, source, true);
	GdRid shader = gd_RenderingDevice_shader_create_from_spirv(limn_device, spirv, &(GdString){0});
	limn_object_release(spirv);
	limn_object_release(source);
	return shader;
}

void limn_device_texture_replace(GdRid *texture, GdRid shown_as, int data_format, LimnVec2i size,
                                 int usage) {
	GdObject *format = limn_object_create(GD_NAME(RDTextureFormat));
	GdObject *view = limn_object_create(GD_NAME(RDTextureView));
	gd_RDTextureFormat_set_format(format, data_format);
	gd_RDTextureFormat_set_width(format, size.x);
	gd_RDTextureFormat_set_height(format, size.y);
	gd_RDTextureFormat_set_usage_bits(format,
	                                  usage | GD_RenderingDevice_TEXTURE_USAGE_SAMPLING_BIT);
	GdArray no_data = gd_Array_create();
	GdRid old = *texture;
	*texture = gd_RenderingDevice_texture_create(limn_device, format, view, &no_data);
	gd_RenderingServer_texture_replace(shown_as, gd_RenderingServer_texture_rd_create(*texture, 0));
	limn_device_free(&old);
	gd_Array_destroy(&no_data);
	limn_object_release(view);
	limn_object_release(format);
}

static GdRid plain_sampler(void) {
	if (!sampler.id) {
		GdObject *state = limn_object_create(GD_NAME(RDSamplerState));
		sampler = gd_RenderingDevice_sampler_create(limn_device, state);
		limn_object_release(state);
	}
	return sampler;
}

static bool set_exists(GdRid set) {
	return set.id && gd_RenderingDevice_uniform_set_is_valid(limn_device, set);
}

void limn_device_set_destroy(GdRid *set) {
	if (set_exists(*set))
		limn_device_free(set);
}

void limn_device_set_renew(GdRid *set, GdRid shader, const LimnBinding *bindings, int count) {
	if (set_exists(*set))
		return;
	GdArray uniforms = gd_Array_create();
	for (int i = 0; i < count; i++) {
		GdObject *uniform = limn_object_create(GD_NAME(RDUniform));
		gd_RDUniform_set_binding(uniform, i);
		gd_RDUniform_set_uniform_type(uniform, bindings[i].type);
		if (bindings[i].type == GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE)
			gd_RDUniform_add_id(uniform, plain_sampler());
		gd_RDUniform_add_id(uniform, bindings[i].resource);
		limn_array_add(&uniforms, gd_Object_box(uniform));
		limn_object_release(uniform);
	}
	*set = gd_RenderingDevice_uniform_set_create(limn_device, &uniforms, shader, 0);
	gd_Array_destroy(&uniforms);
}

LimnBinding limn_device_records(void) {
	return (LimnBinding){GD_RenderingDevice_UNIFORM_TYPE_STORAGE_BUFFER, records};
}

void limn_device_set_records(const GdPacked *bytes, size_t used) {
	static int64_t capacity;
	if (LIMN_CHANGED(capacity, gd_PackedByteArray_size(bytes)) || !records.id) {
		limn_device_free(&records);
		records =
		    gd_RenderingDevice_storage_buffer_create(limn_device, capacity, &(GdPacked){0}, 0, 0);
	}
	gd_RenderingDevice_buffer_update(limn_device, records, 0, (int64_t)used, bytes);
}

const GdPacked *limn_device_constants(int tag, int start) {
	const int32_t values[LIMN_CONSTANTS_SIZE / sizeof(int32_t)] = {tag, start};
	if (gd_PackedByteArray_resize(&constants, sizeof values) == GD_Global_OK)
		memcpy(gd.packed_byte_array_operator_index(&constants, 0), values, sizeof values);
	return &constants;
}

void limn_device_shut_down(void) {
	gd_PackedByteArray_destroy(&constants);
	constants = (GdPacked){0};
	limn_device_free(&sampler);
	limn_device_free(&records);
}
