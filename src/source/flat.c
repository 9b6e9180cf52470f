/* Sprites and labels: quads whose materials exist only on the server. */
#include "source/readers.h"

#include "render/stage.h"

static bool has_param(GdRid material, const GdStringName *name) {
	GdVariant value = gd_RenderingServer_material_get_param(material, name);
	bool has = gd.variant_get_type(&value) != GD_TYPE(NIL);
	gd.variant_destroy(&value);
	return has;
}

/* margin: how far the quads may pass the node's bounds. priority: the highest of its materials. */
static void read_quads(LimnDrawable *drawable, const LimnReading *reading, float margin,
                       int64_t priority, LimnStandard features) {
	GdObject *override = gd_GeometryInstance3D_get_material_override(drawable->node);
	features.keep_scale = features.billboard != GD_BaseMaterial3D_BILLBOARD_DISABLED;
	features.vertex_color = true;
	for (int64_t i = 0, count = gd_RenderingServer_mesh_get_surface_count(drawable->base);
	     i < count; i++) {
		GdRid material = gd_RenderingServer_mesh_surface_get_material(drawable->base, i);
		if (!material.id)
			return;
		features.msdf = has_param(material, GD_NAME(msdf_pixel_range));
		LimnLook look = limn_look_of_standard(features, material);
		/* Some are cut and not blended, but a fill loses little by waiting for those too. */
		look.see_through = look.blended = true;
		look.priority = (int8_t)priority;
		(void)LIMN_PUSH(limn_scratch.looks, override ? limn_look_of(override) : look);
	}
	drawable->flat = true;
	drawable->box = limn_box_from_aabb(gd_VisualInstance3D_get_aabb(drawable->node));
	LimnVec3 step = {margin, margin, 0};
	drawable->box =
	    (LimnBox){limn_sub(drawable->box.low, step), limn_add(drawable->box.high, step)};
	limn_source_finish(drawable, reading);
}

/* A sprite's texture repeats if its region reaches past it. */
static bool is_tiled(GdObject *sprite) {
	GdObject *texture = GD_IS(sprite, Sprite3D) && gd_Sprite3D_is_region_enabled(sprite)
	                        ? gd_Sprite3D_get_texture(sprite)
	                        : NULL;
	if (!texture)
		return false;
	GdRect2 region = gd_Sprite3D_get_region_rect(sprite);
	LimnVec2 size = gd_Texture2D_get_size(texture);
	return region.position.x < 0 || region.position.y < 0 ||
	       region.position.x + region.size.x > size.x || region.position.y + region.size.y > size.y;
}

void limn_read_sprite(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *node = drawable->node;
	int64_t cut = gd_SpriteBase3D_get_alpha_cut_mode(node);
	bool cuts_out = gd_SpriteBase3D_get_draw_flag(node, GD_SpriteBase3D_FLAG_TRANSPARENT) &&
	                (cut != GD_SpriteBase3D_ALPHA_CUT_HASH || limn_stage_draws_hashes());
	read_quads(
	    drawable, reading, 0, gd_SpriteBase3D_get_render_priority(node),
	    (LimnStandard){
	        .cull = gd_SpriteBase3D_get_draw_flag(node, GD_SpriteBase3D_FLAG_DOUBLE_SIDED)
	                    ? LIMN_CULL_DISABLED
	                    : LIMN_CULL_BACK,
	        .billboard = (uint8_t)gd_SpriteBase3D_get_billboard_mode(node),
	        .fixed_size = gd_SpriteBase3D_get_draw_flag(node, GD_SpriteBase3D_FLAG_FIXED_SIZE),
	        .cuts_out = cuts_out,
	        .repeat = is_tiled(node),
	        .scissor = cut == GD_SpriteBase3D_ALPHA_CUT_DISCARD,
	        .smooth_cut = gd_SpriteBase3D_get_alpha_antialiasing(node) != 0,
	        .filter = (uint8_t)gd_SpriteBase3D_get_texture_filter(node)});
}

void limn_read_label(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *node = drawable->node;
	int64_t cut = gd_Label3D_get_alpha_cut_mode(node);
	/* Its bounds come from the glyphs' advances and the lines' pitch, and not from their ink. */
	double margin_px =
	    (double)(gd_Label3D_get_font_size(node) + gd_Label3D_get_outline_size(node)) / 2 +
	    fmax(-gd_Label3D_get_line_spacing(node), 0);
	read_quads(
	    drawable, reading, (float)(margin_px * fabs(gd_Label3D_get_pixel_size(node))),
	    limn_maxi((int)gd_Label3D_get_render_priority(node),
	              (int)gd_Label3D_get_outline_render_priority(node)),
	    (LimnStandard){.cull = gd_Label3D_get_draw_flag(node, GD_Label3D_FLAG_DOUBLE_SIDED)
	                               ? LIMN_CULL_DISABLED
	                               : LIMN_CULL_BACK,
	                   .billboard = (uint8_t)gd_Label3D_get_billboard_mode(node),
	                   .fixed_size = gd_Label3D_get_draw_flag(node, GD_Label3D_FLAG_FIXED_SIZE),
	                   .cuts_out = cut != GD_Label3D_ALPHA_CUT_HASH || limn_stage_draws_hashes(),
	                   .scissor = cut == GD_Label3D_ALPHA_CUT_DISCARD,
	                   .smooth_cut = gd_Label3D_get_alpha_antialiasing(node) != 0,
	                   .filter = (uint8_t)gd_Label3D_get_texture_filter(node)});
}
