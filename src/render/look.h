/* A look is what a surface's material does to its shape. It is good for one frame. */
#pragma once

#include "core/facing.h"
#include "render/standard.h"

typedef struct LimnLook {
	LimnRecipe *recipe; /* NULL for a surface that is left out */
	GdRid material;  /* borrowed: where the recipe's uniforms get their values; none without any */
	GdRid shader;    /* borrowed: the user's, for its default textures */
	GdObject *owner; /* borrowed: the ShaderMaterial that has that shader */
	GdObject *next, *overlay; /* borrowed: the Materials drawn after it, in that order */
	float grow;               /* how far it moves vertices out, in mesh space */
	LimnFacing facing;
	bool loose;       /* may move vertices out of the mesh's bounds */
	bool in_doubt;    /* its shader cannot be followed in full */
	bool see_through; /* blended or dithered, so it may leave no depth */
	bool blended;     /* drawn among the transparent objects */
	bool uses_stencil;
	int8_t priority; /* its render_priority */
} LimnLook;

/* material: a Material, or NULL for the engine's default. */
LimnLook limn_look_of(GdObject *material);

/* The surface's next pass. It has no recipe if there is none. */
LimnLook limn_look_next(const LimnLook *look);
/* The same, but the next that may cover more than `look` does. */
LimnLook limn_look_after(const LimnLook *look);

/* The value of one of the recipe's uniforms, or null for its default. The caller destroys it.
 * node: the GeometryInstance3D with the instance uniforms, or NULL. */
GdVariant limn_look_value(const LimnLook *look, int uniform_index, GdObject *node);

/* For a material that exists only on the server, as a sprite's does. */
LimnLook limn_look_of_standard(LimnStandard features, GdRid material);

/* Forgets this frame's looks. With `sweep`, also what was derived from freed shaders. */
void limn_look_end_frame(bool sweep);
void limn_look_destroy_all(void);
