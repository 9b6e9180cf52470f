/* Reads what a node draws, as drawables. */
#pragma once

#include "render/drawable.h"

typedef enum LimnSourceKind {
	LIMN_SOURCE_NONE,
	LIMN_SOURCE_MESH,
	LIMN_SOURCE_SOFT_BODY,
	LIMN_SOURCE_CSG,
	LIMN_SOURCE_SPRITE,
	LIMN_SOURCE_LABEL,
	LIMN_SOURCE_MULTIMESH,
	LIMN_SOURCE_CPU_PARTICLES,
	LIMN_SOURCE_GPU_PARTICLES,
	LIMN_SOURCE_GRID_MAP,
} LimnSourceKind;

typedef enum LimnFilterKind {
	LIMN_FILTER_SURFACES,
	LIMN_FILTER_INSTANCES,
	LIMN_FILTER_CELLS,
	LIMN_FILTER_COUNT
} LimnFilterKind;

/* The only surfaces, instances or cells to take, if `on`. An index is an item's x. */
typedef struct LimnFilter {
	bool on;
	LIMN_ARRAY(GdVec3i) items;
	LIMN_ARRAY(bool) found; /* for each item: set by any source that has it */
} LimnFilter;

typedef struct LimnPlacement {
	LimnTransform transform; /* interpolated */
	bool known, left_over;
	bool hidden; /* since then; set by whoever skips the reading */
} LimnPlacement;

/* A node that draws something. */
typedef struct LimnSource {
	GdId node;
	LimnSourceKind kind;
	bool warned;
	uint8_t visit_count;
	const void *visited[4]; /* nodes of the last reading; only to prefetch, as they may be gone */
	/* As they were last read. */
	LimnPlacement placement;
	GdRid base;
	GdId mesh, visibility_parent;
	struct LimnBatches *batches; /* its own; NULL unless it draws copies */
} LimnSource;

typedef struct LimnReading {
	LimnSource *source;
	LimnFilter *filters; /* LIMN_FILTER_COUNT of them */
	bool for_hull;
	void (*take)(void *taker, const LimnDrawable *drawable);
	void *taker;
} LimnReading;

LimnSourceKind limn_source_kind(GdObject *node);

void limn_source_destroy(LimnSource *source);

/* Starts loading what the next reading will touch into the processor's cache. */
void limn_source_prefetch(const LimnSource *source);

/* Hands over each drawable of the reading's source, whose node is visible. */
void limn_source_read(GdObject *node, const LimnReading *reading);

/* Forgets what this frame learned of the sources' ancestors. */
void limn_source_end_frame(void);
/* Frees the scratch memory that drawables point into. */
void limn_source_shut_down(void);
