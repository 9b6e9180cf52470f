#include "render/material.h"

#include "render/stage.h"
#include "shaders.h"

#include <stdio.h>

static LimnMap materials;

static bool add_pass(LimnMaterial *material, GdObject *shader, int chain) {
	if (!shader)
		return false;
	int pass = material->chain_length++;
	gd_RefCounted_reference(shader); /* the recipe may go first */
	material->shaders[pass] = shader;
	material->passes[pass] = limn_material_rid_create(shader);
	if (material->chains[chain].id)
		gd_RenderingServer_material_set_next_pass(material->passes[pass - 1],
		                                          material->passes[pass]);
	else
		material->chains[chain] = material->passes[pass];
	return true;
}

static void truncate_chain(LimnMaterial *material, int length) {
	if (length > 0)
		gd_RenderingServer_material_set_next_pass(material->passes[length - 1], GD_NO_RID);
	for (int i = length; i < material->chain_length; i++) {
		limn_rid_destroy(&material->passes[i]);
		limn_object_release(material->shaders[i]);
	}
	material->chain_length = length;
}

/* only_if_new: skips the passes whose shaders exist. */
static bool add_hull_passes(LimnMaterial *material, LimnRecipe *recipe, LimnHullMode mode,
                            bool only_if_new) {
	LimnHullPass passes[LIMN_MAX_HULL_PASSES];
	int count = limn_hull_passes(passes, mode);
	for (const LimnHullPass *pass = passes; pass < passes + count; pass++) {
		char defines[384];
		bool slides = !pass->mark && !pass->clear && !pass->rim && !recipe->source.moves_vertices;
		int length = snprintf(
		    defines, sizeof defines,
		    "#define LIMN_MARK %d\n#define LIMN_BLEND %d\n#define LIMN_RANGE %d\n"
		    "#define LIMN_HIDDEN %d\n#define LIMN_WRITES_DEPTH %d\n"
		    "#define LIMN_CLEAR %d\n#define LIMN_SLIDES %d\n#define LIMN_SHELL %d\n"
		    "#define LIMN_INSIDE %d\n#define LIMN_LIFTS %d\n#define LIMN_RIM %d\n",
		    pass->mark, pass->blend, pass->range, pass->hidden, pass->writes_depth, pass->clear,
		    slides, material->shell, pass->inside, slides && pass->lifts, pass->rim);
		if (pass->stencil_modes)
			(void)snprintf(defines + length, sizeof defines - (size_t)length,
			               "#define LIMN_STENCIL %s, %d\n", pass->stencil_modes,
			               pass->stencil_value);
		int known = recipe->programs.used;
		GdObject *shader = limn_recipe_program(recipe, limn_shader_hull, defines);
		if ((only_if_new && recipe->programs.used == known) ||
		    material->chain_length == LIMN_COUNT_OF(material->passes))
			continue;
		if (!add_pass(material, shader, only_if_new ? 0 : pass->chain))
			return false;
		gd_RenderingServer_material_set_render_priority(
		    material->passes[material->chain_length - 1], pass->priority);
	}
	return true;
}

static bool add_passes(LimnMaterial *material, const LimnMaterialKey *key, LimnRecipe *recipe) {
	LimnHullMode mode = key->hull_mode;
	if (!(key->hull ? add_hull_passes(material, recipe, mode, false)
	                : add_pass(material, limn_recipe_program(recipe, limn_shader_mask, ""), 0)))
		return false;
	material->pass_count = material->chain_length;
	for (int i = 0; key->fade && i < material->pass_count; i++)
		limn_param(material->passes[i], GD_NAME(limn_opacity),
		           gd_float_box(1 - (double)key->fade / UINT8_MAX));
	if (!key->hull) {
		limn_param(material->passes[0], GD_NAME(limn_shape), gd_int_box(key->shape));
		return true;
	}
	for (int i = 0; i < material->pass_count; i++) {
		limn_param(material->passes[i], GD_NAME(limn_layers), gd_int_box((int32_t)key->layers));
		limn_param(material->passes[i], GD_NAME(limn_views), gd_int_box(key->views));
	}
	/* The passes that a fade, a flash or a move of the camera would call for are compiled along
	 * with the first, so that none of those waits for a shader. */
	for (int i = 0; i < 5; i++) {
		mode.translucent = i & 1;
		mode.entered = i & 2;
		mode.lifted = i & 4;
		mode.filled = true;
		if (!add_hull_passes(material, recipe, mode, true))
			return false;
	}
	return true;
}

LimnMaterial *limn_material_acquire(const LimnMaterialKey *key, LimnRecipe *recipe) {
	uint64_t hash = limn_hash(0, key, sizeof *key);
	LimnMaterial *material = limn_map_get(&materials, hash);
	if (material) {
		material->users++;
		return material;
	}
	size_t hashes_size = (size_t)recipe->uniforms.count * sizeof(int64_t);
	material = limn_calloc(1, sizeof *material + hashes_size);
	if (!material)
		return NULL;
	material->key = hash;
	material->users = 1;
	material->shell = key->shell;
	material->hull_mode = key->hull_mode;
	memset(material->uniform_hashes, -1, hashes_size);
	if (add_passes(material, key, recipe) && limn_map_put(&materials, hash, material))
		return material;
	limn_material_release(material);
	return NULL;
}

void limn_material_release(LimnMaterial *material) {
	if (!material || --material->users > 0)
		return;
	limn_map_remove(&materials, material->key);
	if (!materials.used)
		limn_map_destroy(&materials);
	truncate_chain(material, 0);
	free(material);
}

static void copy_uniforms(LimnMaterial *material, const LimnLook *look, GdObject *node) {
	for (int i = 0; i < look->recipe->uniforms.count; i++) {
		const LimnRecipeUniform *uniform = &look->recipe->uniforms.items[i];
		GdVariant value = limn_look_value(look, i, node);
		/* With the type, since null, false and 0 hash alike. */
		int64_t hash = gd.variant_hash(&value) << 8 | gd.variant_get_type(&value);
		if (LIMN_CHANGED(material->uniform_hashes[i], hash))
			for (int pass = 0; pass < material->pass_count; pass++)
				gd_RenderingServer_material_set_param(material->passes[pass],
				                                      &uniform->derived_name, &value);
		gd.variant_destroy(&value);
	}
}

static void set_hull_values(const LimnMaterial *material) {
	const LimnHullValues *values = &material->values;
	const LimnPaint *paint = &values->paint;
	LimnHullPass passes[LIMN_MAX_HULL_PASSES];
	for (int i = limn_hull_passes(passes, material->hull_mode) - 1; i >= 0; i--) {
		GdRid pass = material->passes[i];
		LimnColor color = passes[i].unseen ? (LimnColor){0}
		                  : passes[i].mark
		                      ? (passes[i].hidden ? paint->hidden_fill : paint->fill)
		                      : (passes[i].hidden ? paint->hidden_color : paint->color);
		/* As a vector, which the engine does not convert between colour spaces. */
		limn_param(pass, GD_NAME(limn_color),
		           gd_Vector4_box((LimnVec4){color.r, color.g, color.b, color.a}));
		limn_param(pass, GD_NAME(limn_line),
		           gd_Vector4_box((LimnVec4){paint->thickness, paint->world_units,
		                                     paint->merge_depth_range, values->radial}));
		limn_param(pass, GD_NAME(limn_limits),
		           gd_Vector4_box((LimnVec4){paint->least_width, paint->greatest_width,
		                                     paint->fade_begin, paint->fade_length}));
		limn_param(
		    pass, GD_NAME(limn_pulse),
		    gd_Vector3_box((LimnVec3){paint->pulse_rate, paint->pulse_phase, paint->pulse_amount}));
		limn_param(pass, GD_NAME(limn_radial_origin), gd_Vector3_box(values->radial_origin));
		limn_param(pass, GD_NAME(limn_facing), gd_Vector3_box(values->facing));
		limn_param(pass, GD_NAME(limn_flat_sides), gd_Vector3_box(values->flat_sides));
		limn_param(pass, GD_NAME(limn_thin_side), gd_bool_box(values->thin_side));
		limn_param(pass, GD_NAME(limn_bounds_low), gd_Vector3_box(values->bounds.low));
		limn_param(pass, GD_NAME(limn_bounds_high), gd_Vector3_box(values->bounds.high));
	}
}

void limn_material_sync(LimnMaterial *material, const LimnLook *look, GdObject *node,
                        const LimnHullValues *hull_values) {
	bool first = !material->synced_frame;
	if (!LIMN_CHANGED(material->synced_frame, limn_stage.frame))
		return;
	if (!first && material->chain_length > material->pass_count)
		truncate_chain(material, material->pass_count);
	copy_uniforms(material, look, node);
	if (hull_values && LIMN_CHANGED(material->values, *hull_values))
		set_hull_values(material);
}
