/* How far a drawable's shaders can move it out of its box, with this frame's uniforms. */
#pragma once

#include "render/drawable.h"

/* In world units: 0 unless the drawable is loose, and infinite where no bound is known. */
float limn_stray_of(const LimnDrawable *drawable, bool prewarm);
