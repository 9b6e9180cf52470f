/* The mask as a depth buffer of Limn's own, for the renderers that have a RenderingDevice. It takes
 * the pieces, and what the proxies drew. For the render thread. */
#pragma once

#include "core/plan.h"
#include "core/shader_source.h"
#include "engine/engine.h"

/* How the server stores a surface's vertices. */
typedef enum LimnVertexLayout {
	LIMN_VERTICES_PLAIN,
	LIMN_VERTICES_COMPRESSED,
	LIMN_VERTICES_4_BONES,
	LIMN_VERTICES_8_BONES,
	LIMN_VERTEX_LAYOUTS
} LimnVertexLayout;

/* What a piece's `geometry` points to. The RIDs are borrowed. */
typedef struct LimnDrawCall {
	GdRid pipeline, vertices, indices; /* it may have no indices */
} LimnDrawCall;

typedef struct LimnRaster {
	GdRid mask; /* the result, as a texture of the server that keeps its RID when it is resized */
	GdRid depths, framebuffer, pieces_set, import_set;
	LimnVec2i size;
	int tag;
} LimnRaster;

/* For a vertex array with two buffers: the positions, and the skin or else the positions again. */
int64_t limn_raster_vertex_format(LimnVertexLayout layout);
GdRid limn_raster_pipeline(LimnVertexLayout layout, LimnCull cull);

LimnRaster limn_raster_create(int tag);
void limn_raster_destroy(LimnRaster *raster);

/* Before the frame is drawn, so that the composite's material is updated in time. */
void limn_raster_resize(LimnRaster *raster, LimnVec2i size);
/* Clears the mask, and draws the pieces. */
void limn_raster_draw(LimnRaster *raster, const LimnPlan *plan);
/* Adds the device's texture into which the proxies were drawn. words: the search's, once it ran. */
void limn_raster_import(LimnRaster *raster, const LimnPlan *plan, GdRid proxies, GdRid words);

/* Frees the shaders. */
void limn_raster_shut_down(void);
