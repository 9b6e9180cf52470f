/* One thing that the engine draws, as plain data. All of it is borrowed, for one frame. */
#pragma once

#include "render/look.h"
#include "render/mesh.h"

/* Copies of a mesh, in MultiMesh.buffer's layout. */
typedef struct LimnCopies {
	const float *buffer;
	uint64_t hash; /* of the buffer */
	int count;
	float reach; /* no part of a copy is further from that copy's origin */
	bool is_2d, has_colors, has_custom_data;
} LimnCopies;

static inline int limn_copies_stride(const LimnCopies *copies) {
	return (copies->is_2d ? 8 : 12) + 4 * (copies->has_colors + copies->has_custom_data);
}

static inline LimnTransform limn_copy_transform(const float *copy, bool is_2d) {
	return (LimnTransform){{{copy[0], copy[1], copy[2]},
	                        {copy[4], copy[5], copy[6]},
	                        is_2d ? (LimnVec3){0, 0, 1} : (LimnVec3){copy[8], copy[9], copy[10]}},
	                       {copy[3], copy[7], is_2d ? 0 : copy[11]}};
}

/* What the engine culls by. It has no padding, so it can be compared. */
typedef struct LimnCulling {
	uint32_t layers;
	float lod_bias;
	float range_begin, range_end, range_begin_margin, range_end_margin;
	float extra_margin;
	LimnAabb custom_aabb;
} LimnCulling;

/* If `on`, a visibility range blends a node outside these distances. */
typedef struct LimnRangeFade {
	bool on;
	float unfaded_from, unfaded_to;
} LimnRangeFade;

/* The bounds from which the engine measures a GeometryInstance3D's distance. */
static inline LimnAabb limn_node_aabb(GdObject *node) {
	LimnAabb custom = gd_GeometryInstance3D_get_custom_aabb(node);
	return limn_length(custom.size) > 0 ? custom : gd_VisualInstance3D_get_aabb(node);
}

typedef struct LimnDrawable {
	GdObject *node; /* a GeometryInstance3D, or NULL */
	GdRid base;     /* a mesh, a multimesh or particles; unused with `copies` */
	bool instanced; /* `base` is not a mesh */
	bool idle;      /* an emitter with no particles */
	bool flat;      /* a picture on a quad, which has no hull */
	uint8_t fade;   /* its node's transparency, in 255ths; any blends all its surfaces */
	LimnRangeFade range_fade;
	LimnMesh *mesh;    /* the geometry; NULL where it changes with no notice */
	LimnCopies copies; /* if there are any, these are drawn in place of `base` */

	const LimnLook *looks; /* one for each surface */
	int surface_count;

	LimnTransform transform;
	GdRid skeleton;
	LimnPose pose;
	LimnCulling culling;
	LimnBox box;               /* holds all of it, as posed, before `transform` */
	bool loose;                /* except that a shader or a simulation may move it further */
	bool loose_by_looks_alone; /* so they may tell how far */
	LimnBox unturned_box;      /* `box`, were it no billboard */
	LimnBox copy_box;  /* of the mesh, if `box` was measured from instances of it; else zeroed */
	bool faces_camera; /* some look does, and it is not instanced */
} LimnDrawable;

static inline bool limn_drawable_is_instanced(const LimnDrawable *drawable) {
	return drawable->instanced || drawable->copies.count;
}

/* Whether the engine's own multimesh or particles place it, so that Limn has no list of copies. */
static inline bool limn_drawable_shares_instances(const LimnDrawable *drawable) {
	return drawable->instanced && !drawable->copies.count;
}

static inline bool limn_drawable_is_posed(const LimnDrawable *drawable) {
	return drawable->pose.bone_count || drawable->pose.weight_count;
}

/* Whether no material moves its vertices or cuts pixels out. */
static inline bool limn_drawable_has_plain_looks(const LimnDrawable *drawable) {
	for (int i = 0; i < drawable->surface_count; i++) {
		const LimnRecipe *recipe = drawable->looks[i].recipe;
		if (recipe && (recipe->source.cuts_out || recipe->source.moves_vertices))
			return false;
	}
	return true;
}
