#include "render/mask.h"

#include "render/stage.h"

enum { LEAST_PX = 16 };

/* The engine tonemaps each pixel of the render target. Limn's own passes read the 3D buffer that
 * comes before, so there the target is as much smaller as the engine allows. */
static int px_per_target_px(void) {
	return limn_stage.compatibility ? 1 : 2;
}

LimnMask limn_mask_create(GdRid parent_viewport) {
	LimnMask mask = {.target = limn_offscreen_create(parent_viewport),
	                 .camera = gd_RenderingServer_camera_create(),
	                 .environment = gd_RenderingServer_environment_create()};
	gd_RenderingServer_environment_set_background(mask.environment,
	                                              GD_RenderingServer_ENV_BG_COLOR);
	gd_RenderingServer_environment_set_bg_color(mask.environment, (LimnColor){0, 0, 0, 1});
	gd_RenderingServer_camera_set_environment(mask.camera, mask.environment);
	gd_RenderingServer_viewport_set_scaling_3d_scale(mask.target.viewport, px_per_target_px());
	gd_RenderingServer_viewport_set_disable_2d(mask.target.viewport, true);
	gd_RenderingServer_viewport_set_scenario(mask.target.viewport, limn_stage.mask_scenario);
	gd_RenderingServer_viewport_attach_camera(mask.target.viewport, mask.camera);
	return mask;
}

void limn_mask_follow_with(LimnMask *mask, GDExtensionCallableCustomCall function, void *data) {
	mask->compositor = gd_RenderingServer_compositor_create();
	mask->effect = gd_RenderingServer_compositor_effect_create();
	GdCallable callback = limn_callable(function, data);
	gd_RenderingServer_compositor_effect_set_callback(
	    mask->effect, GD_RenderingServer_COMPOSITOR_EFFECT_CALLBACK_TYPE_POST_TRANSPARENT,
	    &callback);
	gd_Callable_destroy(&callback);
	GdArray effects = gd_Array_create();
	limn_array_add(&effects, gd_RID_box(mask->effect));
	gd_RenderingServer_compositor_set_compositor_effects(mask->compositor, &effects);
	gd_Array_destroy(&effects);
	gd_RenderingServer_camera_set_compositor(mask->camera, mask->compositor);
}

void limn_mask_destroy(LimnMask *mask) {
	limn_rid_destroy(&mask->compositor);
	limn_rid_destroy(&mask->effect);
	limn_offscreen_destroy(&mask->target);
	limn_rid_destroy(&mask->camera);
	limn_rid_destroy(&mask->environment);
}

float limn_mask_run(LimnMask *mask, const LimnView *view, const LimnViewRecord *record,
                    const LimnPlan *plan) {
	LimnVec2i size = plan->atlases[LIMN_ATLAS_PROXIES].size;
	size = (LimnVec2i){limn_maxi(size.x / px_per_target_px(), LEAST_PX),
	                   limn_maxi(size.y / px_per_target_px(), LEAST_PX)};
	limn_offscreen_resize(&mask->target, size);

	/* The smallest centred frustum of the atlas's shape that holds the view and the overhang.
	 * Half sizes are at depth 1. */
	const LimnCamera *camera = &view->camera;
	LimnVec4 lens = camera->lens;
	float aspect = (float)size.x / (float)size.y, overhang = 2.0F * (float)plan->overhang_px;
	float half_width = (1 + fabsf(lens.z) + overhang / record->size_px.x) / lens.x;
	float half_height = (1 + fabsf(lens.w) + overhang / record->size_px.y) / lens.y;
	half_height = limn_max(half_height, half_width / aspect);
	if (camera->orthogonal)
		gd_RenderingServer_camera_set_orthogonal(mask->camera, 2 * half_height, camera->near,
		                                         camera->far);
	else
		gd_RenderingServer_camera_set_perspective(mask->camera, atanf(half_height) * 360 / M_PI,
		                                          camera->near, camera->far);
	gd_RenderingServer_camera_set_transform(mask->camera, view->world_from_view);
	gd_RenderingServer_camera_set_cull_mask(mask->camera, view->cull_mask);

	/* The engine lets a level of detail err by a pixel of this viewport, which cannot be set. */
	float own_error = half_height * aspect / (float)size.x,
	      view_error = view->lod_threshold / lens.x;
	return limn_min(own_error / view_error, 1e6F);
}
