#include "scene/views.h"

#include "render/stage.h"
#include "scene/previewed_camera.h"
#include "scene/viewport.h"

enum {
	TAG_BITS = (LIMN_MAX_VIEWS - 1) << LIMN_VIEW_TAG_SHIFT,
	ALL_VIEWS = (1 << LIMN_MAX_VIEWS) - 1,
};

typedef struct World {
	GdObject *viewport; /* several may have the same scenario */
	GdRid scenario;
	uint32_t views;
} World;

LimnViewSlot limn_views[LIMN_MAX_VIEWS];

static LimnMap viewports; /* the keys are instance ids */
static bool any_new_viewport;
static LIMN_ARRAY(World) worlds; /* this frame's */

void limn_views_add_viewport(GdObject *viewport) {
	limn_map_put(&viewports, limn_id(viewport), &viewports);
	any_new_viewport = true;
}

static void untag_camera(LimnViewSlot *slot) {
	GdObject *camera = limn_object(slot->camera);
	if (camera)
		gd_RenderingServer_camera_set_cull_mask(gd_Camera3D_get_camera_rid(camera),
		                                        gd_Camera3D_get_cull_mask(camera));
	slot->camera = 0;
}

static void slot_destroy(LimnViewSlot *slot) {
	untag_camera(slot);
	limn_screen_destroy(&slot->screen);
	*slot = (LimnViewSlot){0};
}

/* A camera keeps the bits that it has, as its tag, if it can. A free slot comes before a resting
 * one, which then loses its buffers. */
static LimnViewSlot *slot_for(GdId viewport, uint32_t cull_mask) {
	LimnViewSlot *found = NULL;
	for (uint32_t i = 0; i < LIMN_MAX_VIEWS; i++) {
		LimnViewSlot *slot = &limn_views[((cull_mask >> LIMN_VIEW_TAG_SHIFT) + i) % LIMN_MAX_VIEWS];
		if (slot->viewport == viewport)
			return slot;
		if (slot->seen_frame + 1 < limn_stage.frame || !slot->viewport)
			found = found && (!found->viewport || slot->viewport) ? found : slot;
	}
	if (found) {
		slot_destroy(found);
		found->viewport = viewport;
	}
	return found;
}

/* Returns the view's bit, or 0 if it draws no 3D scene. */
static uint32_t open_view(GdObject *viewport, GdRid scenario) {
	if (!limn_viewport_draws_3d(viewport))
		return 0;
	GdObject *camera = gd_Engine_is_editor_hint() ? limn_previewed_camera(viewport) : NULL;
	if (!camera)
		camera = gd_Viewport_get_camera_3d(viewport);
	LimnView view;
	if (!camera || !limn_viewport_describe(&view, viewport, camera))
		return 0;
	uint32_t cull_mask = (uint32_t)gd_Camera3D_get_cull_mask(camera);
	LimnViewSlot *slot = slot_for(limn_id(viewport), cull_mask);
	if (!slot) {
		static bool warned;
		if (LIMN_CHANGED(warned, true))
			limn_warn(viewport, "more than %d views show outlines; this one is left out.",
			          LIMN_MAX_VIEWS);
		return 0;
	}
	if (slot->view.scenario.id != scenario.id)
		limn_screen_destroy(&slot->screen);
	/* The server hears of a late move a frame later, and an offset can undo its interpolation. */
	if (slot->camera != limn_id(camera))
		untag_camera(slot);
	else if (limn_bytes_differ(&slot->view.world_from_view, &view.world_from_view,
	                           sizeof(LimnTransform)))
		gd_RenderingServer_camera_set_transform(gd_Camera3D_get_camera_rid(camera),
		                                        view.world_from_view);
	view.tag = (int)(slot - limn_views);
	view.scenario = scenario;
	view.cull_mask = (cull_mask & ~(uint32_t)TAG_BITS) | (uint32_t)view.tag << LIMN_VIEW_TAG_SHIFT;
	slot->view = view;
	slot->camera = limn_id(camera);
	slot->seen_frame = limn_stage.frame;
	return 1U << view.tag;
}

static GdRid scenario_of(GdObject *viewport) {
	GdObject *world = gd_Viewport_find_world_3d(viewport);
	return world ? gd_World3D_get_scenario(world) : GD_NO_RID;
}

static uint32_t open_views(GdRid scenario) {
	uint32_t views = 0;
	LIMN_EACH(entry, viewports.slots) {
		GdObject *viewport = limn_object(entry->key);
		if (viewport && gd_Node_is_inside_tree(viewport) && scenario_of(viewport).id == scenario.id)
			views |= open_view(viewport, scenario);
	}
	return views;
}

void limn_views_begin_frame(bool sweep) {
	worlds.count = 0;
	LIMN_EACH_VIEW(slot, ALL_VIEWS) {
		slot->screen.shapes.count = slot->screen.pieces.count = 0;
		slot->screen.late = (LimnSortPlace){0};
	}
	if (LIMN_CHANGED(any_new_viewport, false))
		LIMN_EACH_VIEW(slot, ALL_VIEWS)
			limn_screen_requeue(&slot->screen);
	if (sweep)
		LIMN_EACH(entry, viewports.slots)
			while (entry->key && !limn_object(entry->key))
				limn_map_remove(&viewports, entry->key);
}

static World world_of(GdObject *viewport) {
	LIMN_EACH(known, worlds)
		if (known->viewport == viewport)
			return *known;
	World world = {.viewport = viewport, .scenario = scenario_of(viewport)};
	const World *same = NULL;
	LIMN_EACH(known, worlds)
		if (known->scenario.id == world.scenario.id)
			same = known;
	world.views = same ? same->views : world.scenario.id ? open_views(world.scenario) : 0;
	(void)LIMN_PUSH(worlds, world);
	return world;
}

GdRid limn_views_of_world(GdObject *viewport, uint32_t *out_views) {
	World world = world_of(viewport);
	*out_views = world.views;
	return world.scenario;
}

float limn_views_draw(void) {
	/* Cameras are untagged first, since one may have moved from one view to another. */
	LIMN_EACH_VIEW(slot, ALL_VIEWS) {
		if (slot->seen_frame == limn_stage.frame)
			continue;
		untag_camera(slot);
		if (slot->viewport &&
		    (!limn_object(slot->viewport) || !limn_screen_has_passes(&slot->screen)))
			slot_destroy(slot);
	}
	float lod_bias = 0;
	LIMN_EACH_VIEW(slot, ALL_VIEWS) {
		if (!slot->viewport)
			continue;
		lod_bias = limn_max(limn_screen_draw(&slot->screen, &slot->view), lod_bias);
		/* On every frame: setting the node's mask, even to what it was, resets the server's. */
		if (slot->camera)
			gd_RenderingServer_camera_set_cull_mask(
			    gd_Camera3D_get_camera_rid(limn_object(slot->camera)),
			    slot->view.cull_mask | LIMN_LAYER);
	}
	limn_stage.masks_changed = false;
	limn_stage_upload();
	LIMN_EACH_VIEW(slot, ALL_VIEWS)
		limn_screen_submit(&slot->screen);
	return lod_bias;
}

void limn_views_destroy_all(void) {
	LIMN_EACH_VIEW(slot, ALL_VIEWS)
		slot_destroy(slot);
	limn_map_destroy(&viewports);
	LIMN_FREE(worlds);
}
