#include "render/recipe.h"

#include "render/stage.h"

#include <stdio.h>

LimnRecipe limn_recipe_create(LimnShaderSource source) {
	LimnRecipe recipe = {.serial = limn_stage_serial(), .source = source};
	if (!LIMN_RESIZE(recipe.uniforms, source.uniforms.count)) {
		limn_shader_source_destroy(&recipe.source);
		return recipe;
	}
	for (int i = 0; i < source.uniforms.count; i++) {
		const LimnShaderUniform *uniform = &source.uniforms.items[i];
		recipe.uniforms.items[i] = (LimnRecipeUniform){
		    limn_name(uniform->name.items), limn_name(uniform->derived_name.items),
		    uniform->is_texture, uniform->is_per_instance};
		recipe.per_instance |= uniform->is_per_instance;
	}
	return recipe;
}

void limn_recipe_destroy(LimnRecipe *recipe) {
	LIMN_EACH(slot, recipe->programs.slots)
		limn_object_release(slot->value);
	limn_map_destroy(&recipe->programs);
	LIMN_EACH(uniform, recipe->uniforms) {
		gd_StringName_destroy(&uniform->name);
		gd_StringName_destroy(&uniform->derived_name);
	}
	LIMN_FREE(recipe->uniforms);
	limn_shader_source_destroy(&recipe->source);
	*recipe = (LimnRecipe){0};
}

static GdObject *program_create(const LimnShaderSource *source, const char *pass,
                                const char *defines) {
	static const char *const cull_modes[] = {[LIMN_CULL_BACK] = "cull_back",
	                                         [LIMN_CULL_FRONT] = "cull_front",
	                                         [LIMN_CULL_DISABLED] = "cull_disabled"};
	char prefix[1024];
	(void)snprintf(prefix, sizeof prefix,
	               "%s#define LIMN_SOURCE_CULL %s\n#define LIMN_SOURCE_SKIPS_TRANSFORM %d\n"
	               "#define LIMN_SOURCE_WORLD_COORDS %d\n#define LIMN_SOURCE_WRITES_POSITION %d\n"
	               "#define LIMN_SOURCE_CUTS_OUT %d\n#define LIMN_SOURCE_TRAILS %d\n#define "
	               "LIMN_SOURCE_WRITES_VERTEX %d\n",
	               defines, cull_modes[source->cull], source->skip_vertex_transform,
	               source->world_vertex_coords, source->writes_position, source->cuts_out,
	               source->particle_trails, source->writes_vertex);
	LimnText body = {0};
	GdObject *shader = NULL;
	if (limn_shader_source_splice(&body, source, pass))
		shader = limn_shader_create(prefix, body.items);
	LIMN_FREE(body);
	return shader;
}

GdObject *limn_recipe_program(LimnRecipe *recipe, const char *pass, const char *defines) {
	uint64_t key = limn_hash((uintptr_t)pass, defines, strlen(defines));
	GdObject *shader = limn_map_get(&recipe->programs, key);
	if (shader)
		return shader;
	shader = program_create(&recipe->source, pass, defines);
	if (shader && limn_map_put(&recipe->programs, key, shader))
		return shader;
	limn_object_release(shader);
	return NULL;
}
