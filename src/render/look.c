#include "render/look.h"

#include "render/watch.h"

typedef struct ShaderEntry {
	LimnWatched watched;
	LimnRecipe recipe;
} ShaderEntry;

static void shader_fill(LimnWatched *entry, GdObject *shader) {
	GdString string = gd_RenderingServer_shader_get_code(gd_Resource_get_rid(shader));
	char *code = limn_utf8(&string);
	LimnShaderSource source = {0};
	if (code && *code)
		limn_shader_source_create(&source, code);
	if (source.problem)
		limn_warn(shader, "the outline cannot follow this shader and uses the plain mesh: %s",
		          source.problem);
	((ShaderEntry *)entry)->recipe = limn_recipe_create(source);
	free(code);
	gd_String_destroy(&string);
}

static void shader_empty(LimnWatched *entry) {
	limn_recipe_destroy(&((ShaderEntry *)entry)->recipe);
}

static LimnWatch shaders = {sizeof(ShaderEntry), shader_fill, shader_empty, {.used = 0}};

/* Many parts share a material, which is read once a frame. The map holds an index plus one. */
static LIMN_ARRAY(LimnLook) looks;
static LimnMap look_of_material;

LimnLook limn_look_of_standard(LimnStandard features, GdRid material) {
	LimnLook look = {.recipe = limn_standard_recipe(features),
	                 .turns = features.billboard != GD_BaseMaterial3D_BILLBOARD_DISABLED,
	                 .loose = features.fixed_size || features.fov_override};
	if (look.recipe && look.recipe->uniforms.count)
		look.material = material;
	return look;
}

static LimnLook look_of_shader_material(GdObject *material) {
	GdObject *shader = gd_ShaderMaterial_get_shader(material);
	ShaderEntry *entry = shader ? (ShaderEntry *)limn_watch_get(&shaders, shader) : NULL;
	const LimnShaderSource *source = entry ? &entry->recipe.source : &(LimnShaderSource){0};
	if (!source->moves_vertices && !source->cuts_out && !source->skip_vertex_transform)
		return limn_look_of_standard((LimnStandard){.cull = source->cull}, GD_NO_RID);
	return (LimnLook){.recipe = &entry->recipe,
	                  .material = gd_Resource_get_rid(material),
	                  .shader = gd_Resource_get_rid(shader),
	                  .loose = source->moves_vertices,
	                  .see_through = source->cuts_out};
}

static LimnLook look_of_base_material(GdObject *material) {
#define FLAG(name) gd_BaseMaterial3D_get_flag(material, name)
	int64_t transparency = gd_BaseMaterial3D_get_transparency(material);
	LimnStandard features = {
	    .cull = (uint8_t)gd_BaseMaterial3D_get_cull_mode(material),
	    .billboard = (uint8_t)gd_BaseMaterial3D_get_billboard_mode(material),
	    .grow = gd_BaseMaterial3D_is_grow_enabled(material),
	    .fixed_size = FLAG(GD_BaseMaterial3D_FLAG_FIXED_SIZE),
	    .fov_override = FLAG(GD_BaseMaterial3D_FLAG_USE_FOV_OVERRIDE),
	    .cuts_out = transparency != GD_BaseMaterial3D_TRANSPARENCY_DISABLED,
	};
	features.keep_scale = features.billboard && FLAG(GD_BaseMaterial3D_FLAG_BILLBOARD_KEEP_SCALE);
	if (features.cuts_out) {
		features.scissor = transparency == GD_BaseMaterial3D_TRANSPARENCY_ALPHA_SCISSOR;
		features.vertex_color = FLAG(GD_BaseMaterial3D_FLAG_ALBEDO_FROM_VERTEX_COLOR);
		features.msdf = FLAG(GD_BaseMaterial3D_FLAG_ALBEDO_TEXTURE_MSDF);
		features.repeat = FLAG(GD_BaseMaterial3D_FLAG_USE_TEXTURE_REPEAT);
		features.filter = (uint8_t)gd_BaseMaterial3D_get_texture_filter(material);
	}
#undef FLAG
	LimnLook look = limn_look_of_standard(features, gd_Resource_get_rid(material));
	look.grow = features.grow ? (float)gd_BaseMaterial3D_get_grow(material) : 0;
	look.see_through =
	    (features.cuts_out && !features.scissor) ||
	    gd_BaseMaterial3D_get_blend_mode(material) != GD_BaseMaterial3D_BLEND_MODE_MIX;
	return look;
}

LimnLook limn_look_of(GdObject *material) {
	uint64_t key = material ? limn_id(material) : UINT64_MAX;
	intptr_t known = (intptr_t)limn_map_get(&look_of_material, key);
	if (known)
		return looks.items[known - 1];

	LimnLook look;
	if (material && GD_IS(material, BaseMaterial3D))
		look = look_of_base_material(material);
	else if (material && GD_IS(material, ShaderMaterial))
		look = look_of_shader_material(material);
	else
		look = limn_look_of_standard((LimnStandard){0}, GD_NO_RID);
	if (LIMN_PUSH(looks, look))
		limn_map_put(&look_of_material, key, (void *)(intptr_t)looks.count);
	return look;
}

void limn_look_end_frame(bool sweep) {
	looks.count = 0;
	limn_map_clear(&look_of_material);
	if (sweep)
		limn_watch_sweep(&shaders, false);
}

void limn_look_destroy_all(void) {
	LIMN_FREE(looks);
	limn_map_destroy(&look_of_material);
	limn_watch_sweep(&shaders, true);
	limn_standard_destroy_all();
}
