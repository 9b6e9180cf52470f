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
static bool is_left_over(const LimnPlacement *last, const LimnTransform *interpolated,
                         const LimnTransform *plain) {
	float step = distance_between(interpolated, &last->transform),
	      lag = distance_between(interpolated, plain);
	if (last->hidden)
		return lag > 0 && (!last->known || step < lag);
	return lag > 0 && step == 0 && (last->left_over || limn_stage.interpolation_advanced);
}

LimnTransform limn_read_placement(GdObject *node, LimnSource *source) {
	LimnTransform plain = gd_Node3D_get_global_transform(node);
	if (source->kind == LIMN_SOURCE_GRID_MAP) /* which the engine does not interpolate */
		return plain;
	LimnPlacement *last = &source->placement, now = {.transform = plain, .known = true};
	/* Having moved a soft body's points, the engine resets its node and does not tell the server.
	 */
	bool soft = source->kind == LIMN_SOURCE_SOFT_BODY;
	if (limn_stage.interpolates && !soft) {
		now.transform = gd_Node3D_get_global_transform_interpolated(node);
		now.left_over = is_left_over(last, &now.transform, &plain);
	} else if (soft || (last->known && limn_bytes_differ(&last->transform, &plain, sizeof plain))) {
		/* A late move, as by a tweened RemoteTransform3D, would reach the server a frame later. */
		gd_RenderingServer_instance_set_transform(gd_VisualInstance3D_get_instance(node), plain);
	}
	*last = now;
	return now.left_over ? plain : now.transform;
}
