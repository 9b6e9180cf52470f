/* What Limn derives from a style's Gradient. */
#pragma once

#include "core/records.h"
#include "engine/engine.h"

/* Good for this frame. NULL if `gradient` is NULL or memory runs out.
 * out_serial: changes whenever the gradient does. */
const LimnGradient *limn_gradient_of(GdObject *gradient, uint64_t *out_serial);

/* Drops what was derived from freed gradients, or with `all` everything. */
void limn_gradient_sweep(bool all);
