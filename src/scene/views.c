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

/* An embedded window is drawn at its embedder's stretch, which its own transforms leave out. */
static float embedder_stretch(GdObject *window) {
	if (!gd_Window_is_embedded(window))
		return 1;
	GdObject *embedder = window;
	do
		embedder = gd_Node_get_viewport(gd_Node_get_parent(embedder));
	while (!gd_Viewport_is_embedding_subwindows(embedder));
	GdTransform2D stretch = gd_Viewport_get_stretch_transform(embedder);
	return limn_min(stretch.x.x, stretch.y.y);
}

/* Before any 3D scaling. out_unit_height: the height in pixels of `thickness`. */
static LimnVec2 size_px_of(GdObject *viewport, float *out_unit_height) {
	if (gd_Viewport_is_using_xr(viewport)) { /* the window only mirrors the eyes */
		GdObject *headset = gd_XRServer_get_primary_interface();
		LimnVec2 eye = headset ? gd_XRInterface_get_render_target_size(headset) : (LimnVec2){0};
		*out_unit_height = eye.y;
		return eye;
	}
	GdTransform2D stretch = gd_Viewport_get_stretch_transform(viewport);
	if (GD_IS(viewport, SubViewport)) { /* its 2D size may be overridden with no stretch */
		LimnVec2i pixels = gd_SubViewport_get_size(viewport);
		*out_unit_height = (float)pixels.y / stretch.y.y;
		return (LimnVec2){(float)pixels.x, (float)pixels.y};
	}
	LimnVec2 units = gd_Viewport_get_visible_rect(viewport).size;
	float outer = embedder_stretch(viewport);
	*out_unit_height = units.y;
	return (LimnVec2){ceilf(roundf(units.x * stretch.x.x) * outer),
	                  ceilf(roundf(units.y * stretch.y.y) * outer)};
}

/* Returns false for a view that the engine cannot draw. */
static bool describe(LimnView *view, GdObject *viewport, GdObject *camera) {
	float unit_height;
	LimnVec2 size = size_px_of(viewport, &unit_height);
	if (!(size.x > 1 && size.y > 1))
		return false;
	float scale = (float)gd_Viewport_get_scaling_3d_scale(viewport);
	int64_t scaling = gd_Viewport_get_scaling_3d_mode(viewport);
	bool temporal = gd_Viewport_is_using_taa(viewport) ||
	                scaling == GD_Viewport_SCALING_3D_MODE_FSR2 ||
	                scaling == GD_Viewport_SCALING_3D_MODE_METALFX_TEMPORAL;
	*view = (LimnView){
	    .viewport = gd_Viewport_get_viewport_rid(viewport),
	    .world_from_view = gd_Camera3D_get_camera_transform(camera),
	    .size_px = {(int)limn_clamp(size.x * scale, 1, 16384),
	                (int)limn_clamp(size.y * scale, 1, 16384)},
	    .unit_height = unit_height,
	    .lod_threshold = (float)gd_Viewport_get_mesh_lod_threshold(viewport) / size.x,
	    .transparent =
	        GD_IS(viewport, SubViewport) && gd_Viewport_has_transparent_background(viewport),
	    .soft = temporal || gd_Viewport_get_msaa_3d(viewport) != GD_Viewport_MSAA_DISABLED,
	    .temporal = temporal,
	    .stereo = gd_Viewport_is_using_xr(viewport),
	    .tone = limn_tone_of(viewport, camera)};
	view->camera =
	    camera_of(camera, &view->world_from_view, (float)view->size_px.x / (float)view->size_px.y);
	LimnVec4 lens = view->camera.lens;
	return lens.x > 0 && isfinite(lens.x + lens.z + lens.w) &&
	       view->camera.far > view->camera.near && limn_is_finite(view->world_from_view.origin);
}

static bool draws_3d(GdObject *viewport) {
	if (gd_Viewport_is_3d_disabled(viewport))
		return false;
	if (!GD_IS(viewport, SubViewport))
		return gd_Window_is_visible(viewport);
	/* Only the server knows whether a single update is still to come, and asking may stall. */
	return gd_SubViewport_get_update_mode(viewport) > GD_SubViewport_UPDATE_ONCE ||
	       gd_RenderingServer_viewport_get_update_mode(gd_Viewport_get_viewport_rid(viewport)) !=
	           GD_RenderingServer_VIEWPORT_UPDATE_DISABLED;
}

/* The editor attaches a previewed camera on the server alone. The one trace of that in the tree is
 * that the control around the view's container listens to the camera's property list. */
static GdObject *previewed_camera(GdObject *viewport) {
	GdObject *container = gd_Node_get_parent(viewport), *camera = NULL;
	if (!container || !GD_IS(container, SubViewportContainer))
		return NULL;
	GdArray connections = gd_Object_get_incoming_connections(gd_Node_get_parent(container));
	GdVariant key = gd_StringName_box(GD_NAME(signal));
	for (int64_t i = gd_Array_size(&connections) - 1; i >= 0; i--) {
		GdVariant signal, source, name;
		GDExtensionCallError error;
		gd.variant_get(limn_array_at(&connections, i), &key, &signal, &(GDExtensionBool){0});
		gd.variant_call(&signal, GD_NAME(get_object), NULL, 0, &source, &error);
		gd.variant_call(&signal, GD_NAME(get_name), NULL, 0, &name, &error);
		GdObject *object = limn_variant_object(&source);
		if (object && GD_IS(object, Camera3D) &&
		    !memcmp(limn_variant_contents(&name, GDEXTENSION_VARIANT_TYPE_STRING_NAME),
		            GD_NAME(property_list_changed), sizeof(GdStringName)))
			camera = object;
		gd.variant_destroy(&name);
		gd.variant_destroy(&source);
		gd.variant_destroy(&signal);
	}
	gd.variant_destroy(&key);
	gd_Array_destroy(&connections);
	return camera;
}

/* Returns the view's bit, or 0 if it draws no 3D scene. */
static uint32_t open_view(GdObject *viewport, GdRid scenario) {
	if (!draws_3d(viewport))
		return 0;
	GdObject *camera = gd_Engine_is_editor_hint() ? previewed_camera(viewport) : NULL;
	if (!camera)
		camera = gd_Viewport_get_camera_3d(viewport);
	LimnView view;
	if (!camera || !describe(&view, viewport, camera))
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
	limn_stage.masks_changed = false;
	return lod_bias;
}

void limn_views_destroy_all(void) {
	LIMN_EACH_VIEW(slot, (1U << LIMN_MAX_VIEWS) - 1)
		slot_destroy(slot);
	limn_map_destroy(&viewports);
	LIMN_FREE(worlds);
}
