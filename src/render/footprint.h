/* Where a drawable falls on a view's screen. */
#pragma once

#include "render/drawable.h"

/* As limn_box_footprint gives it. A loose drawable may stray out of it. */
LimnBox limn_footprint_of(const LimnDrawable *drawable, const LimnTransform *view_from_mesh,
                          const LimnCamera *camera);
