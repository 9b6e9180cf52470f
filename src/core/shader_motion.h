/* Finds the formula for how far a shader's vertex() moves VERTEX. */
#pragma once

#include "core/motion.h"
#include "core/shader_syntax.h"

/* From the kept units. Empty where no bound is found, or memory runs out. */
LimnMotion limn_shader_motion(const Shader *shader, bool world_vertex_coords);
