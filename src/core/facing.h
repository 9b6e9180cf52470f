/* Where the engine's own materials put a mesh that faces the camera, as in standard.gdshader. */
#pragma once

#include "core/bounds.h"

/* Zeroed, the mesh stays where its node puts it. */
typedef struct LimnFacing {
	bool turns;                /* a billboard */
	bool upright, keeps_scale; /* these count only for one */
	bool fixed_size;
} LimnFacing;

/* What the material makes of the node's own view_from_mesh. Only for one eye, and for no instance,
 * which may spin. */
LimnTransform limn_facing_transform(LimnFacing facing, const LimnTransform *view_from_mesh,
                                    const LimnCamera *camera);

/* How far billboards may reach out of a box that holds them all unturned, whatever their scales.
 * each: the box of one in its own space. all: in the world, like the result. */
float limn_facing_stray(LimnBox each, LimnBox all);
