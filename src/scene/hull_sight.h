/* How the views see a part, as far as that decides the passes of its hull. */
#pragma once

#include "render/proxy.h"

/* The pen's mode, with what is particular to this part filled in. */
LimnHullMode limn_hull_mode_of_part(const LimnPen *pen, const LimnDrawable *drawable);
