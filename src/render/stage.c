#include "render/stage.h"

#include "core/capacity.h"
#include "render/device.h"

LimnStage limn_stage;

static GdObject *uploaded;   /* the texture's Image */
static size_t uploaded_size; /* zeros follow */
static int texture_rows, roomy_frames;

void limn_stage_create(void) {
	limn_stage.mobile = limn_string_is(gd_RenderingServer_get_current_rendering_method(), "mobile");
	limn_device = gd_RenderingServer_get_rendering_device();
	limn_stage.compatibility = !limn_device;
	limn_stage.scale_3d_setting = limn_name("rendering/scaling_3d/scale");
	limn_stage.mask_scenario = gd_RenderingServer_scenario_create();
	limn_stage.records_texture = gd_RenderingServer_texture_2d_placeholder_create();
}

void limn_stage_destroy(void) {
	limn_rid_destroy(&limn_stage.mask_scenario);
	limn_rid_destroy(&limn_stage.records_texture);
	gd_StringName_destroy(&limn_stage.scale_3d_setting);
	limn_device_shut_down();
	LIMN_FREE(limn_stage.records);
	limn_object_release(uploaded);
	uploaded = NULL;
	texture_rows = 0;
}

void limn_stage_upload(void) {
	const int width = 1 << LIMN_RECORDS_SHIFT;
	const LimnRecords *records = &limn_stage.records;
	size_t size = (size_t)records->count * sizeof(LimnVec4);
	int rows = limn_settled_capacity(texture_rows, (records->count + width - 1) / width,
	                                 LIMN_MAX_RECORD_ROWS, &roomy_frames);
	bool resized = LIMN_CHANGED(texture_rows, rows);
	if (resized) {
		limn_object_release(uploaded);
		uploaded = gd_Image_create_empty(width, rows, false, GD_Image_FORMAT_RGBAF);
		uploaded_size = 0;
	} else if (size == uploaded_size && !memcmp(gd.image_ptr(uploaded), records->items, size)) {
		return;
	}
	/* This is the render thread, so the server has finished with the image when a call returns. */
	uint8_t *bytes = memcpy(gd.image_ptrw(uploaded), records->items, size);
	if (uploaded_size > size)
		memset(bytes + size, 0, uploaded_size - size);
	uploaded_size = size;
	if (resized)
		gd_RenderingServer_texture_replace(limn_stage.records_texture,
		                                   gd_RenderingServer_texture_2d_create(uploaded));
	else
		gd_RenderingServer_texture_2d_update(limn_stage.records_texture, uploaded, 0);
	if (limn_device) {
		GdPacked shared = gd_Image_get_data(uploaded);
		limn_device_set_records(&shared, size);
		gd_PackedByteArray_destroy(&shared);
	}
}

void limn_stage_request_redraw(void) {
	/* The server counts any setter as a change to the picture; this one changes nothing. */
	if (limn_stage.mask_scenario.id)
		gd_RenderingServer_scenario_set_fallback_environment(limn_stage.mask_scenario, GD_NO_RID);
}

uint64_t limn_stage_serial(void) {
	static uint64_t last;
	return ++last;
}

GdRid limn_instance_create(GdRid base, GdRid scenario, uint32_t layers) {
	GdRid instance = gd_RenderingServer_instance_create2(base, scenario);
	gd_RenderingServer_instance_set_layer_mask(instance, layers);
	gd_RenderingServer_instance_geometry_set_cast_shadows_setting(
	    instance, GD_RenderingServer_SHADOW_CASTING_SETTING_OFF);
	gd_RenderingServer_instance_geometry_set_flag(
	    instance, GD_RenderingServer_INSTANCE_FLAG_USE_BAKED_LIGHT, false);
	return instance;
}

GdObject *limn_shader_create(const char *prefix, const char *body) {
	GdString code = limn_string_joined(prefix, body);
	GdObject *shader = limn_object_create(GD_NAME(Shader));
	gd_Shader_set_code(shader, &code);
	gd_String_destroy(&code);
	return shader;
}

GdRid limn_material_rid_create(GdObject *shader) {
	GdRid material = gd_RenderingServer_material_create();
	gd_RenderingServer_material_set_shader(material, gd_Resource_get_rid(shader));
	limn_param(material, GD_NAME(limn_records), gd_RID_box(limn_stage.records_texture));
	return material;
}
