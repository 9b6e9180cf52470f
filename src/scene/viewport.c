#include "scene/viewport.h"

#include "scene/tone.h"

/* As the server has it. get_camera_transform misses an ancestor's interpolation where the camera
 * has none itself, and is stale if the camera has not moved since that was switched on. */
static LimnTransform drawn_transform_of(GdObject *camera) {
	if (!gd_Node3D_is_visible_in_tree(camera)) /* the engine interpolates no hidden node */
		return gd_Camera3D_get_camera_transform(camera);
	LimnTransform node = gd_Node3D_get_global_transform_interpolated(camera);
	LimnTransform drawn = gd_Transform3D_orthonormalized(&node);
	drawn.origin =
	    limn_transform_point(&drawn, (LimnVec3){(float)gd_Camera3D_get_h_offset(camera),
	                                            (float)gd_Camera3D_get_v_offset(camera), 0});
	return drawn;
}

static LimnCamera camera_of(GdObject *camera, const LimnTransform *world_from_view, float aspect) {
	LimnCamera result = {.view_from_world = limn_transform_rigid_inverse(world_from_view),
	                     .near = (float)gd_Camera3D_get_near(camera),
	                     .far = (float)gd_Camera3D_get_far(camera)};
	/* get_camera_projection uses the 2D size's aspect, and ignores keep_aspect in a frustum. */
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

static bool is_on_demand(GdObject *viewport) {
	int64_t mode = GD_IS(viewport, SubViewport) ? gd_SubViewport_get_update_mode(viewport) : 0;
	return mode == GD_SubViewport_UPDATE_WHEN_VISIBLE ||
	       mode == GD_SubViewport_UPDATE_WHEN_PARENT_VISIBLE;
}

bool limn_viewport_describe(LimnView *view, GdObject *viewport, GdObject *camera) {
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
	    .world_from_view = drawn_transform_of(camera),
	    .size_px = {(int)limn_clamp(size.x * scale, 1, LIMN_MAX_VIEW_PX),
	                (int)limn_clamp(size.y * scale, 1, LIMN_MAX_VIEW_PX)},
	    .unit_height = unit_height,
	    .lod_threshold = (float)gd_Viewport_get_mesh_lod_threshold(viewport) / size.x,
	    .transparent =
	        GD_IS(viewport, SubViewport) && gd_Viewport_has_transparent_background(viewport),
	    .soft = temporal || gd_Viewport_get_msaa_3d(viewport) != GD_Viewport_MSAA_DISABLED,
	    .temporal = temporal,
	    .stereo = gd_Viewport_is_using_xr(viewport),
	    .on_demand = is_on_demand(viewport),
	    .tone = limn_tone_of(viewport, camera)};
	view->camera =
	    camera_of(camera, &view->world_from_view, (float)view->size_px.x / (float)view->size_px.y);
	LimnVec4 lens = view->camera.lens;
	return lens.x > 0 && isfinite(lens.x + lens.z + lens.w) &&
	       view->camera.far > view->camera.near && limn_is_finite(view->world_from_view.origin);
}

bool limn_viewport_draws_3d(GdObject *viewport) {
	if (gd_Viewport_is_3d_disabled(viewport))
		return false;
	if (!GD_IS(viewport, SubViewport))
		return gd_Window_is_visible(viewport);
	/* Only the server knows whether a single update is still to come, and asking may stall. */
	return gd_SubViewport_get_update_mode(viewport) > GD_SubViewport_UPDATE_ONCE ||
	       gd_RenderingServer_viewport_get_update_mode(gd_Viewport_get_viewport_rid(viewport)) !=
	           GD_RenderingServer_VIEWPORT_UPDATE_DISABLED;
}
