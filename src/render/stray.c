#include "render/stray.h"

typedef struct Inputs {
	const LimnDrawable *drawable;
	const LimnLook *look;
	bool prewarm;
} Inputs;

/* Other kinds of texture may give the server a handle that is no image, or a stale format. */
static bool has_unit_texels(const LimnLook *look, int uniform, GdRid value) {
	GdVariant variant = gd_ShaderMaterial_get_shader_parameter(
	    look->owner, &look->recipe->uniforms.items[uniform].name);
	GdObject *texture = limn_variant_object(&variant);
	bool is_image = texture &&
	                (GD_IS(texture, CompressedTexture2D) || GD_IS(texture, ImageTexture) ||
	                 GD_IS(texture, NoiseTexture2D)) &&
	                gd_Resource_get_rid(texture).id == value.id;
	gd.variant_destroy(&variant);
	int64_t format = is_image ? gd_RenderingServer_texture_get_format(value) : GD_Image_FORMAT_MAX;
	return format < GD_Image_FORMAT_RF ||
	       (format >= GD_Image_FORMAT_DXT1 && format <= GD_Image_FORMAT_BPTC_RGBA) ||
	       (format >= GD_Image_FORMAT_ETC2_RGB8 && format <= GD_Image_FORMAT_ASTC_4x4);
}

/* The engine has its own ways with a value of the wrong type. */
static LimnRange range_of_value(GdVariant *value, const LimnLook *look, const LimnTerm *term,
                                LimnRange unset) {
	int components = term->components;
	static const GDExtensionVariantType types[] = {GD_TYPE(RID), GD_TYPE(FLOAT), GD_TYPE(VECTOR2),
	                                               GD_TYPE(VECTOR3), GD_TYPE(VECTOR4)};
	GDExtensionVariantType type = gd.variant_get_type(value);
	if (type == GD_TYPE(NIL))
		return unset;
	if (components == 1 && (type == GD_TYPE(FLOAT) || type == GD_TYPE(INT))) {
		float number =
		    type == GD_TYPE(INT) ? (float)gd_int_unbox(value) : (float)gd_float_unbox(value);
		return limn_range_of(&number, 1);
	}
	if (type != types[components])
		return LIMN_ANY_RANGE;
	if (components)
		return limn_range_of(limn_variant_contents(value, type), components);
	return has_unit_texels(look, term->uniform, gd_RID_unbox(value)) ? unset : LIMN_ANY_RANGE;
}

static LimnRange range_of_input(const void *data, const LimnTerm *term, LimnRange unset) {
	const Inputs *inputs = data;
	const LimnDrawable *drawable = inputs->drawable;
	if (term->kind == LIMN_TERM_UV)
		return limn_mesh_uv_range(drawable->mesh, inputs->prewarm);
	if (term->kind == LIMN_TERM_VERTEX) {
		LimnBox box = inputs->look->recipe->source.world_vertex_coords
		                  ? limn_box_transformed(drawable->box, &drawable->transform)
		                  : drawable->box;
		return limn_range_of(
		    (float[]){box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z}, 6);
	}
	GdVariant value = limn_look_value(inputs->look, term->uniform, drawable->node);
	LimnRange range = range_of_value(&value, inputs->look, term, unset);
	gd.variant_destroy(&value);
	return range;
}

/* How long a step of up to 1 along each axis can become. */
static float longest_step(const LimnTransform *transform) {
	float longest = 0;
	for (int i = 0; i < 4; i++) {
		LimnVec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, 1};
		longest = limn_max(limn_length(limn_transform_direction(transform, corner)), longest);
	}
	return longest;
}

static float stray_of_instances(const LimnDrawable *drawable) {
	for (int i = 0; i < drawable->surface_count; i++) {
		const LimnLook *look = &drawable->looks[i];
		if (look->loose || look->facing.fixed_size || look->grow != 0)
			return INFINITY;
	}
	return limn_facing_stray(drawable->copy_box,
	                         limn_box_transformed(drawable->box, &drawable->transform));
}

float limn_stray_of(const LimnDrawable *drawable, bool prewarm) {
	if (!drawable->loose)
		return 0;
	if (!drawable->loose_by_looks_alone)
		return INFINITY;
	if (limn_drawable_is_instanced(drawable))
		return stray_of_instances(drawable);
	float stray = 0;
	for (int i = 0; i < drawable->surface_count; i++) {
		const LimnLook *look = &drawable->looks[i];
		if (!look->loose)
			continue;
		const LimnShaderSource *source = &look->recipe->source;
		float reach =
		    limn_motion_reach(&source->motion, range_of_input, &(Inputs){drawable, look, prewarm});
		stray = limn_max(stray,
		                 reach * longest_step(source->world_vertex_coords ? &LIMN_IDENTITY
		                                                                  : &drawable->transform));
	}
	return stray;
}
