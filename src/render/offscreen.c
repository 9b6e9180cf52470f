#include "render/offscreen.h"

LimnOffscreen limn_offscreen_create(GdRid parent_viewport) {
	GdRid viewport = gd_RenderingServer_viewport_create();
	gd_RenderingServer_viewport_set_use_hdr_2d(viewport, true);
	gd_RenderingServer_viewport_set_positional_shadow_atlas_size(viewport, 0, true);
	gd_RenderingServer_viewport_set_update_mode(viewport,
	                                            GD_RenderingServer_VIEWPORT_UPDATE_DISABLED);
	/* The server sorts its viewports when one becomes active, so the parent is set first. */
	gd_RenderingServer_viewport_set_parent_viewport(viewport, parent_viewport);
	gd_RenderingServer_viewport_set_active(viewport, true);
	return (LimnOffscreen){.viewport = viewport,
	                       .texture = gd_RenderingServer_viewport_get_texture(viewport)};
}

void limn_offscreen_destroy(LimnOffscreen *offscreen) {
	limn_rid_destroy(&offscreen->viewport);
	*offscreen = (LimnOffscreen){0};
}

void limn_offscreen_requeue(const LimnOffscreen *offscreen) {
	if (!offscreen->viewport.id)
		return;
	gd_RenderingServer_viewport_set_active(offscreen->viewport, false);
	gd_RenderingServer_viewport_set_active(offscreen->viewport, true);
}

void limn_offscreen_resize(LimnOffscreen *offscreen, LimnVec2i size) {
	if (LIMN_CHANGED(offscreen->size, size))
		gd_RenderingServer_viewport_set_size(offscreen->viewport, size.x, size.y);
}

void limn_offscreen_set_update_mode(LimnOffscreen *offscreen, int mode) {
	if (offscreen->viewport.id && LIMN_CHANGED(offscreen->update_mode, mode))
		gd_RenderingServer_viewport_set_update_mode(offscreen->viewport, mode);
}
