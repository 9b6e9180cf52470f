#include "render/search_fragment.h"

#include "render/stage.h"
#include "shaders.h"

#include <stdio.h>

static GdObject *shaders[LIMN_PASS_COUNT];

static LimnFragmentPass pass_create(int index, GdRid parent_viewport, int tag) {
	if (!shaders[index]) {
		char prefix[32];
		(void)snprintf(prefix, sizeof prefix, "#define LIMN_PASS %d\n", index);
		shaders[index] = limn_shader_create(prefix, limn_shader_search_fragment);
	}
	LimnFragmentPass pass = {.target = limn_offscreen_create(parent_viewport),
	                         .canvas = gd_RenderingServer_canvas_create(),
	                         .item = gd_RenderingServer_canvas_item_create(),
	                         .material = limn_material_rid_create(shaders[index])};
	GdRid viewport = pass.target.viewport;
	gd_RenderingServer_viewport_set_disable_3d(viewport, true);
	gd_RenderingServer_viewport_set_transparent_background(viewport, true); /* keeps alpha */
	gd_RenderingServer_viewport_set_clear_mode(viewport, GD_RenderingServer_VIEWPORT_CLEAR_NEVER);
	gd_RenderingServer_viewport_attach_canvas(viewport, pass.canvas);
	gd_RenderingServer_canvas_item_set_parent(pass.item, pass.canvas);
	gd_RenderingServer_canvas_item_set_material(pass.item, pass.material);
	limn_param(pass.material, GD_NAME(limn_tag), gd_int_box(tag));
	return pass;
}

LimnFragmentSearch limn_fragment_search_create(GdRid parent_viewport, int tag) {
	LimnFragmentSearch search;
	LimnFragmentPass *passes = search.passes;
	for (int i = 0; i < LIMN_PASS_COUNT; i++)
		passes[i] = pass_create(i, parent_viewport, tag);
	GdVariant words = gd_RID_box(passes[LIMN_PASS_WORDS].target.texture);
	limn_param(passes[LIMN_PASS_ROWS].material, GD_NAME(limn_words), words);
	limn_param(passes[LIMN_PASS_FIELD].material, GD_NAME(limn_words), words);
	limn_param(passes[LIMN_PASS_FIELD].material, GD_NAME(limn_rows),
	           gd_RID_box(passes[LIMN_PASS_ROWS].target.texture));
	return search;
}

void limn_fragment_search_destroy(LimnFragmentSearch *search) {
	for (int i = 0; i < LIMN_PASS_COUNT; i++) {
		limn_offscreen_destroy(&search->passes[i].target);
		limn_rid_destroy(&search->passes[i].item);
		limn_rid_destroy(&search->passes[i].canvas);
		limn_rid_destroy(&search->passes[i].material);
	}
	*search = (LimnFragmentSearch){0};
}

void limn_fragment_search_set_mask(const LimnFragmentSearch *search, GdRid mask_texture) {
	limn_param(search->passes[LIMN_PASS_WORDS].material, GD_NAME(limn_mask),
	           gd_RID_box(mask_texture));
}

void limn_fragment_search_run(LimnFragmentSearch *search, LimnSearchSizes sizes) {
	for (int i = 0; i < LIMN_PASS_COUNT; i++) {
		LimnFragmentPass *pass = &search->passes[i];
		limn_offscreen_resize(&pass->target,
		                      (LimnVec2i){1 << LIMN_BUFFER_SHIFT, sizes.capacity[i]});
		if (!LIMN_CHANGED(pass->rows, sizes.used[i]))
			continue;
		gd_RenderingServer_canvas_item_clear(pass->item);
		gd_RenderingServer_canvas_item_add_rect(
		    pass->item, (GdRect2){{0, 0}, {1 << LIMN_BUFFER_SHIFT, (float)pass->rows}},
		    (LimnColor){1, 1, 1, 1}, false);
	}
}

void limn_fragment_search_shut_down(void) {
	for (int i = 0; i < LIMN_PASS_COUNT; i++) {
		limn_object_release(shaders[i]);
		shaders[i] = NULL;
	}
}
