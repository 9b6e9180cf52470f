#include "scene/tracker.h"

#include "render/gradient.h"
#include "render/stage.h"
#include "scene/claims.h"
#include "scene/draw.h"
#include "scene/refresh.h"
#include "scene/views.h"
#include "scene/xray_bands.h"

enum { SWEEP_EVERY_FRAMES = 64 };

/* The engine first draws with a stand-in pipeline, and some drivers finish one only when it draws.
 */
enum { PREWARM_FRAMES = 3 };

static LIMN_ARRAY(LimnOutline *) outlines; /* by id; NULL where that is free */
static LIMN_ARRAY(int) free_ids;
static bool listening, any_left_out;
static _Atomic int prewarm_frames_left;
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

/* Finds the viewports, and the outlines that there was no room for. */
static void scan(GdObject *node) {
	if (!gd_Node_is_inside_tree(node))
		return;
	LimnOutline *outline = (LimnOutline *)limn_class_instance(&limn_outline_class, node);
	if (outline)
		limn_tracker_add(outline);
	else if (GD_IS(node, Viewport))
		limn_views_add_viewport(node);
	for (int64_t i = 0, count = gd_Node_get_child_count(node, true); i < count; i++)
		scan(gd_Node_get_child(node, i, true));
}

static void drop_all_derived(void) {
	LIMN_EACH(outline, outlines) {
		if (*outline) {
			limn_parts_destroy(&(*outline)->parts);
			(*outline)->parts_stale = true;
		}
	}
	limn_views_destroy_all();
	limn_xray_bands_shut_down();
	limn_source_shut_down();
	limn_look_destroy_all();
	limn_mesh_sweep(true);
	limn_gradient_sweep(true);
}

/* What could not be allocated was left out, and caches remember that. So all is made again, at
 * intervals that double for as long as that fails. Returns whether it is on this frame. */
static bool starts_over(void) {
	static uint64_t next_try, interval;
	static bool warned;
	if (!limn_memory_ran_out)
		interval = next_try = 0;
	if (!limn_memory_ran_out || limn_stage.frame < next_try)
		return false;
	if (LIMN_CHANGED(warned, true))
		limn_warn(NULL, "memory ran out; some outlines are left out until there is enough.");
	interval = interval ? 2 * interval : 1;
	next_try = limn_stage.frame + interval;
	limn_memory_ran_out = false;
	drop_all_derived();
	return true;
}

static const LimnOutline *outline_at(int id) {
	return id < outlines.count ? outlines.items[id] : NULL;
}

static void refresh_outlines(bool prewarm) {
	for (int id = 0; id < outlines.count; id++) {
		limn_prefetch(outline_at(id + 8), offsetof(LimnOutline, shape));
		LimnOutline *outline = outlines.items[id];
		if (outline) {
			limn_outline_refresh(outline, prewarm);
			limn_claims_update(outline);
		}
	}
}

static void redraw(LimnOutline *outline) {
	limn_outline_draw(outline, mask_lod_bias, false, true);
}

/* Each prefetch gives the address for the next, two outlines later. */
static void draw_outlines(bool prewarm) {
	for (int id = 0; id < outlines.count; id++) {
		limn_prefetch(outline_at(id + 6), offsetof(LimnOutline, cameras));
		const LimnOutline *later = outline_at(id + 4), *next = outline_at(id + 2);
		if (later && later->parts.count)
			limn_prefetch(later->parts.items, sizeof(LimnPart));
		if (next && next->parts.count)
			limn_part_prefetch(next->parts.items);
		if (outlines.items[id])
			limn_outline_draw(outlines.items[id], mask_lod_bias, prewarm, false);
	}
	limn_xray_bands_assign(redraw);
}

static void set_mask_lod_bias(LimnOutline *outline) {
	LIMN_EACH(part, outline->parts)
		LIMN_EACH(mask, part->masks)
			limn_proxy_set_lod_bias(mask, mask_lod_bias);
}

static bool is_time_to_sweep(void) {
	return limn_stage.frame % SWEEP_EVERY_FRAMES == 0;
}

static void read_interpolation(void) {
	static double ticks;
	double fraction = gd_Engine_get_physics_interpolation_fraction();
	limn_stage.interpolates = gd_SceneTree_is_physics_interpolation_enabled(limn_object(tree));
	limn_stage.interpolation_advanced =
	    LIMN_CHANGED(ticks, (double)gd_Engine_get_physics_frames() + fraction) && fraction > 0.01;
}

static void begin_frame(void) {
	limn_stage.server_edited = gd_RenderingServer_has_changed();
	bool first = !tree;
	if (first) {
		tree = limn_id(gd_Engine_get_main_loop());
		listen_to_tree(true);
		limn_stage_create();
	}
	GdObject *root = gd_SceneTree_get_root(limn_object(tree));
	limn_stage.frame++;
	if (starts_over() || first ||
	    (any_left_out && outlines.count - free_ids.count < LIMN_MAX_OUTLINES)) {
		any_left_out = false;
		scan(root);
	}
	limn_stage.animated = false;
	read_interpolation();
	double step = gd_Node_get_process_delta_time(root);
	limn_stage.time = fmod(limn_stage.time + step, LIMN_TIME_PERIOD);
	limn_views_begin_frame(is_time_to_sweep());
}

static void end_frame(void) {
	bool sweep = is_time_to_sweep();
	limn_source_end_frame();
	limn_look_end_frame(sweep);
	if (sweep) {
		limn_mesh_sweep(false);
		limn_gradient_sweep(false);
	}
}

static void draw_frame(void) {
	begin_frame();
	if (!limn_records_reset(&limn_stage.records))
		return;
	bool prewarm = prewarm_frames_left > 0;
	prewarm_frames_left -= prewarm;
	refresh_outlines(prewarm);
	draw_outlines(prewarm);
	/* The bias comes from the plan, which needs the proxies' bounds. It seldom changes. */
	float lod_bias = limn_views_draw();
	if (lod_bias > 0 && fabsf(lod_bias / mask_lod_bias - 1) > 0.02F) {
		mask_lod_bias = lod_bias;
		limn_tracker_each(set_mask_lod_bias);
	}
	end_frame();
}

typedef void Work(void);

LIMN_CALLBACK(work_for_main_thread) {
	gd_Thread_set_thread_safety_checks_enabled(false);
	(*(Work **)data)();
	gd_Thread_set_thread_safety_checks_enabled(true);
}

/* From the main thread, each of the server's getters would wait for a separate render thread, and
 * the engine would warn of it. So that thread does the work, and may read the scene because the
 * main thread waits meanwhile. */
static void do_on_render_thread(Work *work) {
	if (gd_RenderingServer_is_on_render_thread()) {
		work();
	} else {
		limn_on_render_thread(work_for_main_thread, (void *)&work);
		gd_RenderingServer_force_sync();
	}
}

/* The render thread is idle now, as the engine has just waited for it. */
LIMN_CALLBACK(on_frame) {
	do_on_render_thread(draw_frame);
}

/* A request made before the frame would be forgotten with it. */
LIMN_CALLBACK(after_frame) {
	if (limn_stage.animated || limn_memory_ran_out || prewarm_frames_left)
		limn_stage_request_redraw();
}

static bool is_headless(void) {
	return limn_string_is(gd_DisplayServer_get_name(), "headless");
}

static void listen_to_frames(bool on) {
	static bool connected;
	if (!LIMN_CHANGED(listening, on) || !LIMN_CHANGED(connected, on && !is_headless()))
		return;
	GdObject *server = limn_singleton("RenderingServer");
	limn_listen(on, server, GD_NAME(frame_pre_draw), on_frame, NULL);
	limn_listen(on, server, GD_NAME(frame_post_draw), after_frame, NULL);
}

void limn_tracker_prewarm(void) {
	prewarm_frames_left = PREWARM_FRAMES;
	limn_stage_request_redraw();
}

void limn_tracker_add(LimnOutline *outline) {
	if (outline->shape >= 0)
		return;
	listen_to_frames(true);
	if (free_ids.count) {
		outline->shape = free_ids.items[--free_ids.count];
	} else if (outlines.count < LIMN_MAX_OUTLINES && LIMN_RESERVE(free_ids, outlines.count + 1) &&
	           LIMN_PUSH(outlines, NULL)) {
		outline->shape = outlines.count - 1;
	} else {
		static bool warned;
		any_left_out = true;
		if (outlines.count == LIMN_MAX_OUTLINES && LIMN_CHANGED(warned, true))
			limn_warn(outline->instance.object,
			          "no room for more than %d outlines in the tree; further ones are left out.",
			          outlines.count);
		return;
	}
	outlines.items[outline->shape] = outline;
	outline->order = limn_stage_serial();
	limn_stage_request_redraw();
}

void limn_tracker_remove(LimnOutline *outline) {
	if (outline->shape < 0)
		return;
	outline->target = NULL;
	limn_claims_update(outline);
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

static void free_all(void) {
	drop_all_derived();
	limn_screen_shut_down();
	limn_stage_destroy();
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
	/* Now, before the engine's occlusion culler goes, which freeing a scenario calls. */
	do_on_render_thread(free_all);
}
