#include "render/look.h"

#include "render/stage.h"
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
	LimnLook look = {
	    .recipe = limn_standard_recipe(features),
	    .facing = {.turns = features.billboard != GD_BaseMaterial3D_BILLBOARD_DISABLED,
	               .upright = features.billboard == GD_BaseMaterial3D_BILLBOARD_FIXED_Y,
	               .keeps_scale = features.keep_scale,
	               .fixed_size = features.fixed_size},
	    .loose = limn_standard_is_loose(features)};
	if (look.recipe && look.recipe->uniforms.count)
		look.material = material;
	return look;
}

static LimnLook look_of_shader_material(GdObject *material) {
	GdObject *shader = gd_ShaderMaterial_get_shader(material);
	ShaderEntry *entry = shader ? (ShaderEntry *)limn_watch_get(&shaders, shader) : NULL;
	const LimnShaderSource *source = entry ? &entry->recipe.source : &(LimnShaderSource){0};
	LimnLook look;
	if (source->moves_vertices || source->cuts_out || source->skip_vertex_transform)
		look = (LimnLook){.recipe = &entry->recipe,
		                  .material = gd_Resource_get_rid(material),
		                  .shader = gd_Resource_get_rid(shader),
		                  .owner = material,
		                  .loose = source->moves_vertices || source->skip_vertex_transform};
	else
		look = limn_look_of_standard(
		    (LimnStandard){.cull = source->cull, .trails = source->particle_trails}, GD_NO_RID);
	look.see_through = look.blended = source->see_through;
	look.in_doubt = source->problem != NULL;
	return look;
}

static LimnLook look_of_base_material(GdObject *material) {
#define FLAG(name) gd_BaseMaterial3D_get_flag(material, name)
	int64_t transparency = gd_BaseMaterial3D_get_transparency(material);
	/* Refraction shows on all of a surface, whatever its alpha. */
	bool refracts = gd_BaseMaterial3D_get_feature(material, GD_BaseMaterial3D_FEATURE_REFRACTION);
	if (refracts ||
	    (transparency == GD_BaseMaterial3D_TRANSPARENCY_ALPHA_HASH && !limn_stage_draws_hashes()))
		transparency = GD_BaseMaterial3D_TRANSPARENCY_DISABLED;
	bool hashed = transparency == GD_BaseMaterial3D_TRANSPARENCY_ALPHA_HASH;
	int64_t blend = gd_BaseMaterial3D_get_blend_mode(material);
	int64_t fade = gd_BaseMaterial3D_get_distance_fade(material);
	bool fades = fade == GD_BaseMaterial3D_DISTANCE_FADE_PIXEL_ALPHA ||
	             gd_BaseMaterial3D_is_proximity_fade_enabled(material);
	LimnStandard features = {
	    .distance_fade = (uint8_t)fade,
	    .cull = (uint8_t)gd_BaseMaterial3D_get_cull_mode(material),
	    .billboard = (uint8_t)gd_BaseMaterial3D_get_billboard_mode(material),
	    .grow = gd_BaseMaterial3D_is_grow_enabled(material),
	    .fixed_size = FLAG(GD_BaseMaterial3D_FLAG_FIXED_SIZE),
	    .fov_override = FLAG(GD_BaseMaterial3D_FLAG_USE_FOV_OVERRIDE),
	    .z_clip_scale = FLAG(GD_BaseMaterial3D_FLAG_USE_Z_CLIP_SCALE),
	    .points = FLAG(GD_BaseMaterial3D_FLAG_USE_POINT_SIZE),
	    .trails = FLAG(GD_BaseMaterial3D_FLAG_PARTICLE_TRAILS_MODE),
	    .cuts_out = transparency != GD_BaseMaterial3D_TRANSPARENCY_DISABLED || fades ||
	                blend == GD_BaseMaterial3D_BLEND_MODE_ADD,
	};
	features.keep_scale = features.billboard && FLAG(GD_BaseMaterial3D_FLAG_BILLBOARD_KEEP_SCALE);
	if (features.cuts_out) {
		features.scissor = transparency == GD_BaseMaterial3D_TRANSPARENCY_ALPHA_SCISSOR;
		features.smooth_cut =
		    (features.scissor || hashed) && gd_BaseMaterial3D_get_alpha_antialiasing(material) != 0;
		features.additive = blend == GD_BaseMaterial3D_BLEND_MODE_ADD && !features.scissor;
		features.triplanar = FLAG(GD_BaseMaterial3D_FLAG_UV1_USE_TRIPLANAR);
		features.world_triplanar =
		    features.triplanar && FLAG(GD_BaseMaterial3D_FLAG_UV1_USE_WORLD_TRIPLANAR);
		features.vertex_color = FLAG(GD_BaseMaterial3D_FLAG_ALBEDO_FROM_VERTEX_COLOR);
		features.msdf = FLAG(GD_BaseMaterial3D_FLAG_ALBEDO_TEXTURE_MSDF);
		features.repeat = FLAG(GD_BaseMaterial3D_FLAG_USE_TEXTURE_REPEAT);
		features.filter = (uint8_t)gd_BaseMaterial3D_get_texture_filter(material);
	}
	LimnLook look = limn_look_of_standard(features, gd_Resource_get_rid(material));
	look.uses_stencil =
	    gd_BaseMaterial3D_get_stencil_mode(material) != GD_BaseMaterial3D_STENCIL_MODE_DISABLED;
	look.grow = features.grow ? (float)gd_BaseMaterial3D_get_grow(material) : 0;
	look.blended =
	    (features.cuts_out && !features.scissor && !hashed) || features.smooth_cut || fades ||
	    refracts || blend != GD_BaseMaterial3D_BLEND_MODE_MIX ||
	    FLAG(GD_BaseMaterial3D_FLAG_DISABLE_DEPTH_TEST) ||
	    gd_BaseMaterial3D_get_depth_draw_mode(material) == GD_BaseMaterial3D_DEPTH_DRAW_DISABLED;
	look.see_through = look.blended || hashed || fade;
#undef FLAG
	return look;
}

LimnLook limn_look_of(GdObject *material) {
	uint64_t key = material ? (uintptr_t)material : UINT64_MAX;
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
	if (material) {
		look.next = gd_Material_get_next_pass(material);
		look.priority = (int8_t)gd_Material_get_render_priority(material);
	}
	if (LIMN_PUSH(looks, look))
		limn_map_put(&look_of_material, key, (void *)(intptr_t)looks.count);
	return look;
}

LimnLook limn_look_next(const LimnLook *look) {
	if (!look->recipe || !(look->next || look->overlay))
		return (LimnLook){0};
	LimnLook next = limn_look_of(look->next ? look->next : look->overlay);
	next.overlay = look->next ? look->overlay : NULL;
	return next;
}

LimnLook limn_look_after(const LimnLook *look) {
	for (LimnLook pass = limn_look_next(look); pass.recipe; pass = limn_look_next(&pass)) {
		if (pass.in_doubt) /* of a pass that cannot be followed, nothing is known to show */
			continue;
		const LimnShaderSource *under = &look->recipe->source, *over = &pass.recipe->source;
		if (under->cuts_out || under->moves_vertices || over->moves_vertices ||
		    (under->cull != over->cull && under->cull != LIMN_CULL_DISABLED))
			return pass;
	}
	return (LimnLook){0};
}

GdVariant limn_look_value(const LimnLook *look, int uniform_index, GdObject *node) {
	const LimnRecipeUniform *uniform = &look->recipe->uniforms.items[uniform_index];
	if (uniform->is_per_instance)
		return node ? gd_GeometryInstance3D_get_instance_shader_parameter(node, &uniform->name)
		            : (GdVariant){0};
	GdVariant value = gd_RenderingServer_material_get_param(look->material, &uniform->name);
	if (!uniform->is_texture || !look->shader.id || gd.variant_get_type(&value) != GD_TYPE(NIL))
		return value;
	GdRid texture =
	    gd_RenderingServer_shader_get_default_texture_parameter(look->shader, &uniform->name, 0);
	return texture.id ? gd_RID_box(texture) : value;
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
