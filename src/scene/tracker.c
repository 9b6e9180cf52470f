#include "scene/tracker.h"

#include "render/stage.h"
#include "scene/claims.h"
#include "scene/draw.h"
#include "scene/views.h"

enum { SWEEP_EVERY_FRAMES = 64 };

static LIMN_ARRAY(LimnOutline *) outlines; /* by id; NULL where that is free */
static LIMN_ARRAY(int) free_ids;
static bool listening, prewarm_next_frame;
static GdId tree; /* 0 until the first frame, which a server without rendering never has */
static float mask_lod_bias = 1;

LIMN_CALLBACK(on_node_added_or_removed) {
	GdObject *node = limn_variant_object(arguments[0]);
	if (GD_IS(node, Viewport))
		limn_views_add_viewport(node);
	else if (limn_claims_any() && limn_source_kind(node) != LIMN_SOURCE_NONE)
		limn_claims_touch(node);
}

static void listen_to_tree(bool on) {
	limn_listen(on, limn_object(tree), GD_NAME(node_added), on_node_added_or_removed, NULL);
	limn_listen(on, limn_object(tree), GD_NAME(node_removed), on_node_added_or_removed, NULL);
}

static void find_viewports(GdObject *node) {
	if (GD_IS(node, Viewport))
		limn_views_add_viewport(node);
	for (int64_t i = gd_Node_get_child_count(node, true) - 1; i >= 0; i--)
		find_viewports(gd_Node_get_child(node, i, true));
}

static void start(void) {
	GdObject *scene_tree = gd_Engine_get_main_loop();
	tree = limn_id(scene_tree);
	listen_to_tree(true);
	find_viewports(gd_SceneTree_get_root(scene_tree));
	limn_stage_create();
}

static void draw_outlines(bool prewarm) {
	LIMN_EACH(outline, outlines)
		if (*outline)
			limn_outline_draw(*outline, mask_lod_bias, prewarm);
}

static void begin_frame(void) {
	if (!tree)
		start();
	limn_stage.frame++;
	limn_stage.animated = false;
	double step = gd_Node_get_process_delta_time(gd_SceneTree_get_root(limn_object(tree)));
	limn_stage.time = fmod(limn_stage.time + step, 3600);
	limn_views_begin_frame();
}

static void end_frame(void) {
	limn_stage_upload();
	bool sweep = limn_stage.frame % SWEEP_EVERY_FRAMES == 0;
	limn_look_end_frame(sweep);
	if (sweep) {
		limn_mesh_sweep(false);
		limn_gradient_sweep(false);
	}
}

LIMN_CALLBACK(on_frame) {
	if (!limn_records_reset(&limn_stage.records))
		return;
	begin_frame();
	bool prewarm = LIMN_CHANGED(prewarm_next_frame, false);
	LIMN_EACH(outline, outlines) {
		if (*outline) {
			limn_outline_refresh(*outline, prewarm);
			limn_claims_update(*outline, (*outline)->enabled ? (*outline)->target : NULL);
		}
	}
	draw_outlines(prewarm);
	/* The bias comes from the plan, which needs the proxies' bounds. It seldom changes. */
	float lod_bias = limn_views_draw();
	if (lod_bias > 0 && fabsf(lod_bias / mask_lod_bias - 1) > 0.02F) {
		mask_lod_bias = lod_bias;
		draw_outlines(prewarm);
	}
	end_frame();
}

/* A request made before the frame would be forgotten with it. */
LIMN_CALLBACK(after_frame) {
	if (limn_stage.animated)
		limn_stage_request_redraw();
}

static void listen_to_frames(bool on) {
	if (!LIMN_CHANGED(listening, on))
		return;
	GdObject *server = limn_singleton("RenderingServer");
	limn_listen(on, server, GD_NAME(frame_pre_draw), on_frame, NULL);
	limn_listen(on, server, GD_NAME(frame_post_draw), after_frame, NULL);
}

void limn_tracker_prewarm(void) {
	prewarm_next_frame = true;
	limn_stage_request_redraw();
}

void limn_tracker_add(LimnOutline *outline) {
	if (free_ids.count) {
		outline->shape = free_ids.items[--free_ids.count];
	} else if (outlines.count < LIMN_MAX_OUTLINES && LIMN_RESERVE(free_ids, outlines.count + 1) &&
	           LIMN_PUSH(outlines, NULL)) {
		outline->shape = outlines.count - 1;
	} else {
		static bool warned;
		if (LIMN_CHANGED(warned, true))
			limn_warn(outline->instance.object,
			          "no room for more than %d outlines in the tree; further ones are left out.",
			          outlines.count);
		return;
	}
	outlines.items[outline->shape] = outline;
	outline->order = limn_stage_serial();
	listen_to_frames(true);
	limn_stage_request_redraw();
}

void limn_tracker_remove(LimnOutline *outline) {
	if (outline->shape < 0)
		return;
	limn_claims_update(outline, NULL);
	limn_parts_destroy(&outline->parts);
	outlines.items[outline->shape] = NULL;
	free_ids.items[free_ids.count++] = outline->shape;
	outline->shape = -1;
	if (free_ids.count == outlines.count) {
		LIMN_FREE(free_ids);
		LIMN_FREE(outlines);
	}
	limn_stage_request_redraw();
}

void limn_tracker_each(void (*visit)(LimnOutline *outline)) {
	for (int i = 0; i < outlines.count; i++)
		if (outlines.items[i])
			visit(outlines.items[i]);
}

void limn_tracker_shut_down(void) {
	for (int i = 0; i < outlines.count; i++)
		if (outlines.items[i])
			limn_tracker_remove(outlines.items[i]);
	listen_to_frames(false);
	if (!tree)
		return;
	listen_to_tree(false);
	tree = 0;
	limn_views_destroy_all();
	limn_source_shut_down();
	limn_look_destroy_all();
	limn_mesh_sweep(true);
	limn_gradient_sweep(true);
	limn_screen_shut_down();
	limn_stage_destroy();
}
