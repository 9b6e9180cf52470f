/* Reads where the server draws a node, which no one getter tells. */
#include "source/readers.h"

#include "render/stage.h"

static float distance_between(const LimnTransform *a, const LimnTransform *b) {
	float sum = limn_length(limn_sub(a->origin, b->origin));
	for (int i = 0; i < 3; i++)
		sum += limn_length(limn_sub(a->rows[i], b->rows[i]));
	return sum;
}

/* The engine stops updating the interpolated transform of a hidden node. On showing it, it draws
 * the plain one until that moves again. So the interpolated one is left over if it is still about
 * where the node was hidden, or stands still when it should not. */
static bool is_left_over(GdObject *node, const LimnPlacement *last,
                         const LimnTransform *interpolated, bool moved) {
	if (!last->hidden)
		return !moved && (last->left_over || limn_stage.interpolation_advanced);
	LimnTransform plain = gd_Node3D_get_global_transform(node);
	return !last->known || distance_between(interpolated, &last->transform) <
	                           distance_between(interpolated, &plain);
}

LimnTransform limn_read_placement(GdObject *node, LimnSource *source) {
	if (source->kind == LIMN_SOURCE_GRID_MAP) /* which the engine does not interpolate */
		return gd_Node3D_get_global_transform(node);
	LimnPlacement *last = &source->placement;
	LimnTransform transform = gd_Node3D_get_global_transform_interpolated(node);
	bool moved = limn_bytes_differ(&last->transform, &transform, sizeof transform);
	bool left_over = limn_stage.interpolates && is_left_over(node, last, &transform, moved);
	/* A move late in a frame, as by a tweened RemoteTransform3D, would reach the server in the
	 * next. */
	if (moved && last->known && !limn_stage.interpolates)
		gd_RenderingServer_instance_set_transform(gd_VisualInstance3D_get_instance(node),
		                                          transform);
	*last = (LimnPlacement){.transform = transform, .known = true, .left_over = left_over};
	return left_over ? gd_Node3D_get_global_transform(node) : transform;
}
