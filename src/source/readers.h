/* What the readers of the different kinds of source share. */
#pragma once

#include "source/source.h"

enum { LIMN_PLAIN_ANCESTORS = 61 };

/* What the drawable being read points into. */
typedef struct LimnSourceScratch {
	LIMN_ARRAY(LimnLook) looks;
	LIMN_ARRAY(LimnTransform) bones;
	LIMN_ARRAY(float) weights;
	LIMN_ARRAY(bool) chosen;                         /* for each instance of a MultiMesh */
	GdObject *plain_ancestors[LIMN_PLAIN_ANCESTORS]; /* for the whole frame; see culling.c */
} LimnSourceScratch;

extern LimnSourceScratch limn_scratch;

/* Notes a node that the next reading should prefetch. */
static inline void limn_source_visit(LimnSource *source, const GdObject *node) {
	if (source->visit_count < LIMN_COUNT_OF(source->visited))
		source->visited[source->visit_count++] = node;
}

/* Adds the looks of a Mesh's surfaces to the scratch list, unless an override replaces them.
 * node: a GeometryInstance3D. Either may be NULL. */
void limn_source_add_looks(GdObject *node, GdObject *mesh);

bool limn_source_looks_are_alike(void);

/* Hands the drawable over with the scratch list of looks, less the surfaces filtered out, and again
 * for each further pass that adds to its shape. Uses the list up. */
void limn_source_finish(const LimnDrawable *drawable, const LimnReading *reading);

/* Where the server draws the node on this frame. */
LimnTransform limn_read_placement(GdObject *node, LimnSource *source);

/* Sets the culling of a drawable that has its node and transform. */
void limn_read_culling(LimnDrawable *drawable, LimnSource *source);

/* Each completes a drawable that has its node, base, transform and culling. */
typedef void LimnSourceReader(LimnDrawable *drawable, const LimnReading *reading);
LimnSourceReader limn_read_mesh, limn_read_soft_body, limn_read_csg;
LimnSourceReader limn_read_sprite, limn_read_label;
LimnSourceReader limn_read_multimesh, limn_read_cpu_particles, limn_read_gpu_particles;

void limn_read_grid_map(GdObject *grid_map, LimnDrawable *drawable, const LimnReading *reading);
