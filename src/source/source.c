#include "source/readers.h"

#include "render/stage.h"
#include "source/batch.h"

LimnSourceScratch limn_scratch;

LimnSourceKind limn_source_kind(GdObject *node) {
	if (!GD_IS(node, GeometryInstance3D))
		return GD_IS(node, GridMap) ? LIMN_SOURCE_GRID_MAP : LIMN_SOURCE_NONE;
	if (GD_IS(node, MeshInstance3D))
		return GD_IS(node, SoftBody3D) ? LIMN_SOURCE_SOFT_BODY : LIMN_SOURCE_MESH;
	return GD_IS(node, MultiMeshInstance3D) ? LIMN_SOURCE_MULTIMESH
	       : GD_IS(node, CSGShape3D)        ? LIMN_SOURCE_CSG
	       : GD_IS(node, SpriteBase3D)      ? LIMN_SOURCE_SPRITE
	       : GD_IS(node, Label3D)           ? LIMN_SOURCE_LABEL
	       : GD_IS(node, CPUParticles3D)    ? LIMN_SOURCE_CPU_PARTICLES
	       : GD_IS(node, GPUParticles3D)    ? LIMN_SOURCE_GPU_PARTICLES
	                                        : LIMN_SOURCE_NONE;
}

void limn_source_destroy(LimnSource *source) {
	limn_batches_destroy(source->batches);
	*source = (LimnSource){0};
}

void limn_source_prefetch(const LimnSource *source) {
	/* About the bytes of a MeshInstance3D, and of a Node3D. */
	for (int i = 0; i < source->visit_count; i++)
		limn_prefetch(source->visited[i], i ? 1152 : 1536);
}

void limn_source_read(GdObject *node, const LimnReading *reading) {
	reading->source->visit_count = 0;
	limn_source_visit(reading->source, node);
	LimnSourceKind kind = reading->source->kind;
	static LimnSourceReader *const readers[] = {
	    [LIMN_SOURCE_MESH] = limn_read_mesh,
	    [LIMN_SOURCE_SOFT_BODY] = limn_read_soft_body,
	    [LIMN_SOURCE_CSG] = limn_read_csg,
	    [LIMN_SOURCE_SPRITE] = limn_read_sprite,
	    [LIMN_SOURCE_LABEL] = limn_read_label,
	    [LIMN_SOURCE_MULTIMESH] = limn_read_multimesh,
	    [LIMN_SOURCE_CPU_PARTICLES] = limn_read_cpu_particles,
	    [LIMN_SOURCE_GPU_PARTICLES] = limn_read_gpu_particles,
	};
	LimnDrawable drawable = {.transform = limn_read_placement(node, reading->source),
	                         .culling = {.layers = 1, .lod_bias = 1}};
	const LimnVec3 *rows = drawable.transform.rows;
	if (!limn_is_finite(
	        limn_add(limn_add(rows[0], rows[1]), limn_add(rows[2], drawable.transform.origin))))
		return;
	limn_scratch.looks.count = 0;
	if (kind == LIMN_SOURCE_GRID_MAP) {
		limn_read_grid_map(node, &drawable, reading);
		return;
	}
	drawable.node = node;
	drawable.base = gd_VisualInstance3D_get_base(node);
	limn_read_culling(&drawable, reading->source);
	if (limn_stage_draws_fades())
		drawable.fade =
		    UINT8_MAX -
		    (uint8_t)(UINT8_MAX *
		              limn_clamp(1 - (float)gd_GeometryInstance3D_get_transparency(node), 0, 1));
	if (drawable.base.id && gd_GeometryInstance3D_get_cast_shadows_setting(node) !=
	                            GD_GeometryInstance3D_SHADOW_CASTING_SETTING_SHADOWS_ONLY)
		readers[kind](&drawable, reading);
}

void limn_source_end_frame(void) {
	memset(limn_scratch.plain_ancestors, 0, sizeof limn_scratch.plain_ancestors);
}

void limn_source_shut_down(void) {
	LIMN_FREE(limn_scratch.looks);
	LIMN_FREE(limn_scratch.bones);
	LIMN_FREE(limn_scratch.weights);
	LIMN_FREE(limn_scratch.chosen);
}
