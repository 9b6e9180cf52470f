#include "scene/views.h"

#include "render/stage.h"
#include "scene/tone.h"

enum { TAG_BITS = (LIMN_MAX_VIEWS - 1) << LIMN_VIEW_TAG_SHIFT };

typedef struct World {
	GdObject *viewport; /* any that shows it */
	GdRid scenario;
	uint32_t views;
} World;

LimnViewSlot limn_views[LIMN_MAX_VIEWS];

static LimnMap viewports;        /* the keys are instance ids */
static LIMN_ARRAY(World) worlds; /* this frame's */

void limn_views_add_viewport(GdObject *viewport) {
	limn_map_put(&viewports, limn_id(viewport), &viewports);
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

static LimnCamera camera_of(GdObject *camera, const LimnTransform *world_from_view, float aspect) {
	LimnCamera result = {.view_from_world = limn_transform_rigid_inverse(world_from_view),
	                     .near = (float)gd_Camera3D_get_near(camera),
	                     .far = (float)gd_Camera3D_get_far(camera)};
	/* get_camera_projection would use the 2D size's aspect, and ignores keep_aspect in a frustum.
	 */
	int64_t kind = gd_Camera3D_get_projection(camera);
	result.orthogonal = kind == GD_Camera3D_PROJECTION_ORTHOGONAL;
	float kept =
	    (float)(kind == GD_Camera3D_PROJECTION_PERSPECTIVE
	                ? 1 / tan(gd_Camera3D_get_fov(camera) * M_PI / 360)
	                : 2 * (result.orthogonal ? 1 : result.near) / gd_Camera3D_get_size(camera));
	bool keeps_width = gd_Camera3D_get_keep_aspect_mode(camera) == GD_Camera3D_KEEP_WIDTH;
	result.lens =
	    keeps_width ? (LimnVec4){kept, kept * aspect, 0, 0} : (LimnVec4){kept / aspect, kept, 0, 0};
	if (kind == GD_Camera3D_PROJECTION_FRUSTUM) {
		LimnVec2 offset = gd_Camera3D_get_frustum_offset(camera);
		result.lens.z = offset.x * result.lens.x / result.near;
		result.lens.w = offset.y * result.lens.y / result.near;
	}
	return result;
}

/* Returns false for a view that the engine cannot draw. */
static bool describe(LimnView *view, GdObject *viewport, GdObject *camera) {
	LimnVec2 units = gd_Viewport_get_visible_rect(viewport).size;
	GdTransform2D stretch = gd_Viewport_get_stretch_transform(viewport);
	LimnVec2 size = {roundf(units.x * stretch.x.x), roundf(units.y * stretch.y.y)};
	bool stereo = gd_Viewport_is_using_xr(viewport);
	if (GD_IS(viewport, SubViewport)) { /* its 2D size may be overridden with no stretch */
		LimnVec2i pixels = gd_SubViewport_get_size(viewport);
		size = (LimnVec2){(float)pixels.x, (float)pixels.y};
	}
	if (!(size.x > 1 && size.y > 1))
		return false;
	float scale = (float)gd_Viewport_get_scaling_3d_scale(viewport);
	int64_t scaling = gd_Viewport_get_scaling_3d_mode(viewport);
	*view = (LimnView){
	    .viewport = gd_Viewport_get_viewport_rid(viewport),
	    .world_from_view = gd_Camera3D_get_camera_transform(camera),
	    .size_px = {(int)limn_clamp(size.x * scale, 1, 16384),
	                (int)limn_clamp(size.y * scale, 1, 16384)},
	    .unit_height = size.y / stretch.y.y,
	    .lod_threshold = (float)gd_Viewport_get_mesh_lod_threshold(viewport) / size.x,
	    .soft = gd_Viewport_get_msaa_3d(viewport) != GD_Viewport_MSAA_DISABLED ||
	            gd_Viewport_is_using_taa(viewport) || scaling == GD_Viewport_SCALING_3D_MODE_FSR2 ||
	            scaling == GD_Viewport_SCALING_3D_MODE_METALFX_TEMPORAL,
	    .stereo = stereo,
	    .tone = limn_tone_of(viewport, camera)};
	view->camera =
	    camera_of(camera, &view->world_from_view, (float)view->size_px.x / (float)view->size_px.y);
	LimnVec4 lens = view->camera.lens;
	return lens.x > 0 && isfinite(lens.x + lens.z + lens.w) &&
	       view->camera.far > view->camera.near && limn_is_finite(view->world_from_view.origin);
}

/* Returns the view's bit, or 0 if it draws no 3D scene. */
static uint32_t open_view(GdObject *viewport, GdRid scenario) {
	GdObject *camera = gd_Viewport_get_camera_3d(viewport);
	LimnView view;
	if (!camera || gd_Viewport_is_3d_disabled(viewport) || !describe(&view, viewport, camera))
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
	if (slot->camera != limn_id(camera))
		untag_camera(slot);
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

void limn_views_begin_frame(void) {
	worlds.count = 0;
	LIMN_EACH_VIEW(slot, (1U << LIMN_MAX_VIEWS) - 1)
		slot->screen.shapes.count = 0;
	if (limn_stage.frame % 64 == 0)
		LIMN_EACH(entry, viewports.slots)
			while (entry->key && !limn_object(entry->key))
				limn_map_remove(&viewports, entry->key);
}

GdRid limn_views_of_world(GdObject *node, uint32_t *out_views) {
	World world = {.viewport = gd_Node_get_viewport(node)};
	LIMN_EACH(known, worlds) {
		if (known->viewport == world.viewport) {
			*out_views = known->views;
			return known->scenario;
		}
	}
	world.scenario = scenario_of(world.viewport);
	world.views = *out_views = world.scenario.id ? open_views(world.scenario) : 0;
	(void)LIMN_PUSH(worlds, world);
	return world.scenario;
}

float limn_views_draw(void) {
	/* Cameras are untagged first, since one may have moved from one view to another. */
	LIMN_EACH_VIEW(slot, (1U << LIMN_MAX_VIEWS) - 1) {
		if (slot->seen_frame == limn_stage.frame)
			continue;
		untag_camera(slot);
		if (slot->viewport && (!limn_object(slot->viewport) || !slot->screen.mask.camera.id))
			slot_destroy(slot);
	}
	float lod_bias = 0;
	LIMN_EACH_VIEW(slot, (1U << LIMN_MAX_VIEWS) - 1) {
		if (!slot->viewport)
			continue;
		lod_bias = limn_max(limn_screen_draw(&slot->screen, &slot->view), lod_bias);
		/* On every frame: setting the node's mask, even to what it was, resets the server's. */
		if (slot->camera)
			gd_RenderingServer_camera_set_cull_mask(
			    gd_Camera3D_get_camera_rid(limn_object(slot->camera)),
			    slot->view.cull_mask | LIMN_LAYER);
	}
	return lod_bias;
}

void limn_views_destroy_all(void) {
	LIMN_EACH_VIEW(slot, (1U << LIMN_MAX_VIEWS) - 1)
		slot_destroy(slot);
	limn_map_destroy(&viewports);
	LIMN_FREE(worlds);
}
