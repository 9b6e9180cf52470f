/* The materials that proxies are drawn with. Equal ones are shared, so their draws can batch. */
#pragma once

#include "core/bounds.h"
#include "render/hull_passes.h"
#include "render/look.h"

/* All that is fixed for a material's life. It has no padding, so it can be hashed. */
typedef struct LimnMaterialKey {
	uint64_t recipe;    /* its serial */
	GdRid source;       /* the look's material */
	uint64_t owners[3]; /* whatever else must not share values; 0 where unused */
	LimnHullMode hull_mode;
	int32_t shape;    /* mask: its id, or -1 if that is in the transform */
	bool hull, shell; /* a shell has the surface's normals as tangents */
	uint16_t fade;    /* the drawable's, if it bears on a cut-out */
	uint32_t layers, views;
} LimnMaterialKey;

/* hull.gdshader's uniforms that may change from frame to frame. */
typedef struct LimnHullValues {
	LimnPaint paint;
	float radial; /* 0 or 1 */
	LimnVec3 radial_origin;
	LimnBox bounds;
	LimnVec3 facing, flat_sides;
	int32_t thin_side;
} LimnHullValues;

typedef struct LimnMaterial {
	/* The first passes of its chains, each for an instance of its own; none where unused. */
	GdRid chains[LIMN_MAX_HULL_CHAINS];
	/* Chain by chain, with chain 0 last. Those from pass_count on draw nothing, and stay for one
	 * frame. */
	GdRid passes[2 * LIMN_MAX_HULL_PASSES];
	GdObject *shaders[2 * LIMN_MAX_HULL_PASSES];
	LimnHullMode hull_mode;
	int pass_count, chain_length, users;
	uint64_t key, synced_frame;
	bool shell;
	LimnHullValues values;
	int64_t uniform_hashes[]; /* of the values last copied, one for each of the recipe's uniforms */
} LimnMaterial;

/* A material that shows in no view has only chain 0, which then serves for all. */
static inline GdRid limn_material_chain(const LimnMaterial *material, int chain) {
	return material->chains[material->chains[chain].id ? chain : 0];
}

/* NULL if memory runs out. */
LimnMaterial *limn_material_acquire(const LimnMaterialKey *key, LimnRecipe *recipe);
/* Safe on NULL. */
void limn_material_release(LimnMaterial *material);

/* Brings the values up to date; only a frame's first call does anything.
 * node: the GeometryInstance3D with the instance uniforms, or NULL. hull_values: NULL for a mask.
 */
void limn_material_sync(LimnMaterial *material, const LimnLook *look, GdObject *node,
                        const LimnHullValues *hull_values);
