#include "render/material.h"

#include "render/stage.h"
#include "shaders.h"

#include <stdio.h>

static LimnMap materials;

static bool add_pass(LimnMaterial *material, GdObject *shader) {
	if (!shader)
		return false;
	int pass = material->pass_count++;
	gd_RefCounted_reference(shader); /* the recipe may go first */
	material->shaders[pass] = shader;
	material->passes[pass] = limn_material_rid_create(shader);
	if (pass > 0)
		gd_RenderingServer_material_set_next_pass(material->passes[pass - 1],
		                                          material->passes[pass]);
	return true;
}

static GdObject *hull_program(LimnRecipe *recipe, const LimnHullPass *pass) {
	char defines[384];
	int length = snprintf(defines, sizeof defines,
	                      "#define LIMN_MARK %d\n#define LIMN_BLEND %d\n#define LIMN_RANGE %d\n"
	                      "#define LIMN_HIDDEN %d\n#define LIMN_WRITES_DEPTH %d\n"
	                      "#define LIMN_SLIDES %d\n",
	                      pass->mark, pass->blend, pass->range, pass->ink == LIMN_INK_HIDDEN,
	                      pass->writes_depth, !pass->mark && !recipe->source.moves_vertices);
	if (pass->stencil_modes)
		(void)snprintf(defines + length, sizeof defines - (size_t)length,
		               "#define LIMN_STENCIL %s, %d\n", pass->stencil_modes, pass->stencil_value);
	return limn_recipe_program(recipe, limn_shader_hull, defines);
}

static bool add_passes(LimnMaterial *material, const LimnMaterialKey *key, LimnRecipe *recipe) {
	if (!key->hull) {
		if (!add_pass(material, limn_recipe_program(recipe, limn_shader_mask, "")))
			return false;
		limn_param(material->passes[0], GD_NAME(limn_shape), gd_int_box(key->shape));
		return true;
	}
	LimnHullPass passes[LIMN_MAX_HULL_PASSES];
	int count = limn_hull_passes(passes, key->hull_mode);
	for (int i = 0; i < count; i++) {
		if (!add_pass(material, hull_program(recipe, &passes[i])))
			return false;
		material->inks[i] = passes[i].ink;
		gd_RenderingServer_material_set_render_priority(material->passes[i], passes[i].priority);
		limn_param(material->passes[i], GD_NAME(limn_layers), gd_int_box((int32_t)key->layers));
		limn_param(material->passes[i], GD_NAME(limn_views), gd_int_box(key->views));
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
	material = calloc(1, sizeof *material + hashes_size);
	if (!material)
		return NULL;
	material->key = hash;
	material->users = 1;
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
	for (int i = 0; i < material->pass_count; i++) {
		limn_rid_destroy(&material->passes[i]);
		limn_object_release(material->shaders[i]);
	}
	free(material);
}

static GdVariant source_value(const LimnRecipeUniform *uniform, const LimnLook *look,
                              GdObject *node) {
	if (uniform->is_per_instance)
		return node ? gd_GeometryInstance3D_get_instance_shader_parameter(node, &uniform->name)
		            : (GdVariant){0};
	GdVariant value = gd_RenderingServer_material_get_param(look->material, &uniform->name);
	if (!uniform->is_texture || !look->shader.id ||
	    gd.variant_get_type(&value) != GDEXTENSION_VARIANT_TYPE_NIL)
		return value;
	GdRid texture =
	    gd_RenderingServer_shader_get_default_texture_parameter(look->shader, &uniform->name, 0);
	return texture.id ? gd_RID_box(texture) : value;
}

static void copy_uniforms(LimnMaterial *material, const LimnLook *look, GdObject *node) {
	for (int i = 0; i < look->recipe->uniforms.count; i++) {
		const LimnRecipeUniform *uniform = &look->recipe->uniforms.items[i];
		GdVariant value = source_value(uniform, look, node);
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
	for (int i = 0; i < material->pass_count; i++) {
		GdRid pass = material->passes[i];
		LimnColor color =
		    material->inks[i] == LIMN_INK_HIDDEN ? values->hidden_color : values->color;
		float alpha = material->inks[i] == LIMN_INK_NONE ? 0 : color.a;
		/* As a vector, which the engine does not convert between colour spaces. */
		limn_param(pass, GD_NAME(limn_color),
		           gd_Vector4_box((LimnVec4){color.r, color.g, color.b, alpha}));
		limn_param(pass, GD_NAME(limn_line), gd_Vector4_box(values->line));
		limn_param(pass, GD_NAME(limn_radial_origin), gd_Vector3_box(values->radial_origin));
		limn_param(pass, GD_NAME(limn_bounds_low), gd_Vector3_box(values->bounds.low));
		limn_param(pass, GD_NAME(limn_bounds_high), gd_Vector3_box(values->bounds.high));
	}
}

void limn_material_sync(LimnMaterial *material, const LimnLook *look, GdObject *node,
                        const LimnHullValues *hull_values) {
	if (!LIMN_CHANGED(material->synced_frame, limn_stage.frame))
		return;
	copy_uniforms(material, look, node);
	if (hull_values && LIMN_CHANGED(material->values, *hull_values))
		set_hull_values(material);
}
