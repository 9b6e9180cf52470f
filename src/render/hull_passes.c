#include "render/hull_passes.h"

#include "render/stage.h"

/* Groups take slots from the first up, and x-ray bands from that for glass down. */
enum {
	FEWEST_XRAY_BANDS = 4,
	SEE_THROUGH_SLOT = LIMN_MAX_HULL_GROUPS + FEWEST_XRAY_BANDS,
	SLOT_STEPS = 6,
	SLOT_PRIORITIES = (SEE_THROUGH_SLOT + 1) * SLOT_STEPS,
};
_Static_assert(GD_Material_RENDER_PRIORITY_MIN + SLOT_PRIORITIES + 1 < 0,
               "lines come before glass");

/* Stencil values, from the first one. A line may go where the stencil is below its own value. */
enum { FREE, LINED, TAKEN, OVER_MEMBER, INSIDE, STENCIL_VALUES, DEFAULT_FIRST_VALUE = 208 };

enum { LINE_CHAIN, DEPTH_CHAIN, INSIDE_CHAIN };
enum { SPREAD_OF_ONE_UNIT = 16 };

static struct {
	int64_t merge_id;
	uint64_t taken_until; /* a frame */
} groups[LIMN_MAX_HULL_GROUPS];

static const char once_where_free[] = "read, write, compare_greater";

static int first_value = DEFAULT_FIRST_VALUE;

void limn_hull_passes_register(void) {
	GdString name = limn_string("limn/hull/first_stencil_value");
	GdVariant initial = gd_int_box(DEFAULT_FIRST_VALUE), value = {0}, number = {0};
	value = gd_ProjectSettings_get_setting(&name, &initial);
	gd_ProjectSettings_set_setting(&name, &value);
	gd_ProjectSettings_set_initial_value(&name, &initial);
	gd_ProjectSettings_set_restart_if_changed(&name, true);
	int64_t wanted =
	    limn_variant_convert(&number, &value, GD_TYPE(INT)) ? gd_int_unbox(&number) : 0;
	if (wanted >= 1 && wanted <= 256 - STENCIL_VALUES)
		first_value = (int)wanted;
	else
		limn_warn(NULL, "limn/hull/first_stencil_value must be from 1 to %d; using %d.",
		          256 - STENCIL_VALUES, DEFAULT_FIRST_VALUE);
	gd.variant_destroy(&value);
	gd_String_destroy(&name);
}

/* The lowest free slot is used, since the first has nothing to clear. */
static int group_slot(int64_t merge_id) {
	int slot = -1;
	for (int i = LIMN_MAX_HULL_GROUPS - 1; i >= 0; i--) {
		if (groups[i].taken_until < limn_stage.frame) {
			slot = i;
		} else if (groups[i].merge_id == merge_id) {
			slot = i;
			break;
		}
	}
	static bool warned;
	if (slot >= 0) {
		groups[slot].merge_id = merge_id;
		groups[slot].taken_until = limn_stage.frame + 1;
	} else if (!warned) {
		warned = true;
		limn_warn(NULL, "more than %d hull merge groups are in use; merge_id %lld does not merge.",
		          LIMN_MAX_HULL_GROUPS, (long long)merge_id);
	}
	return slot;
}

LimnHullMode limn_hull_mode(const LimnStyle *style, const LimnPaint *paint, int xray_band,
                            LimnHullNeeds needs) {
	LimnHullMode mode = {.slot = -1,
	                     .translucent = paint->color.a < 1 || paint->pulse_amount > 0 ||
	                                    paint->fade_length > 0,
	                     .xray = style->xray,
	                     .filled = paint->fill.a > 0};
	if (paint->merge_any_surface > 0)
		mode.merging = LIMN_MERGE_ANY_SURFACE;
	else if (style->merge_group && (mode.slot = (int8_t)group_slot(style->merge_id)) >= 0)
		mode.merging = LIMN_MERGE_MEMBERS;
	if (mode.slot < 0 && (mode.xray || needs.see_through))
		mode.slot = (int8_t)(mode.xray ? SEE_THROUGH_SLOT - 1 - xray_band : SEE_THROUGH_SLOT);
	if (mode.slot < 0) {
		mode.temporal = needs.temporal;
		mode.late = mode.translucent && needs.user_stencil;
		mode.spread = mode.translucent ? needs.spread : 0;
		return mode;
	}
	/* Marking a shape wipes out its own stencil value. All slots move, to keep their order. */
	static uint64_t late_until;
	if (needs.user_stencil)
		late_until = limn_stage.frame + 1;
	mode.late = late_until >= limn_stage.frame;
	return mode;
}

int limn_hull_xray_band_count(void) {
	int free_from = LIMN_MAX_HULL_GROUPS;
	while (free_from > 0 && groups[free_from - 1].taken_until < limn_stage.frame)
		free_from--;
	return SEE_THROUGH_SLOT - free_from;
}

/* A power of two, so that it seldom changes. */
uint8_t limn_hull_spread(LimnBox origins, int part_count) {
	if (part_count < 2)
		return 0;
	float spread = limn_clamp(limn_length(limn_sub(origins.high, origins.low)), 1e-3F, 1e9F);
	return (uint8_t)(SPREAD_OF_ONE_UNIT + ilogbf(spread) + 1);
}

int limn_hull_chain_count(LimnHullMode mode) {
	return 1 + (!limn_hull_mode_is_sorted(mode) ? LINE_CHAIN
	            : mode.entered                  ? INSIDE_CHAIN
	                                            : DEPTH_CHAIN);
}

/* From wherever it is seen, the depth of all a shape's parts comes before the line of any. */
float limn_hull_chain_lead(LimnHullMode mode, int chain) {
	const float step = 0.005F; /* more than a distance's rounding, to 16 km */
	if (chain == DEPTH_CHAIN)
		return 2 * step + ldexpf(1, mode.spread - SPREAD_OF_ONE_UNIT);
	return chain == INSIDE_CHAIN ? step : 0;
}

/* Writes a stencil value where the shape shows, and no colour. */
static LimnHullPass stencil_pass(int priority, int value) {
	return (LimnHullPass){.priority = priority,
	                      .unseen = true,
	                      .mark = true,
	                      .blend = true,
	                      .stencil_modes = "write",
	                      .stencil_value = first_value + value};
}

/* Marks where the shape's back faces show, since nothing hides the shell there. */
static LimnHullPass inside_pass(int priority) {
	LimnHullPass pass = stencil_pass(priority, INSIDE);
	pass.inside = true;
	return pass;
}

/* The faces that are drawn still get their line where they end over that mark. */
static LimnHullPass rim_pass(int priority, LimnHullMode mode) {
	return (LimnHullPass){.priority = priority,
	                      .rim = true,
	                      .blend = true,
	                      .range = mode.merging != LIMN_MERGE_NONE,
	                      .writes_depth = true,
	                      .stencil_modes = "read, write, compare_less",
	                      .stencil_value = first_value + OVER_MEMBER};
}

/* Opaque lines go first among transparent things and write depth, so that glass is right both in
 * front of them and behind. In the opaque queue they would be drawn twice, for the depth prepass.
 * Translucent lines are sorted with the glass. */
static int passes_without_slot(LimnHullPass *out, LimnHullMode mode) {
	int count = 0, early = GD_Material_RENDER_PRIORITY_MIN + SLOT_PRIORITIES;
	int sorted = mode.late ? GD_Material_RENDER_PRIORITY_MAX : 0;
	bool plain = limn_hull_mode_is_plain(mode) && !mode.entered;
	LimnHullPass line = {.priority = mode.translucent ? sorted : early + 1,
	                     .blend = !mode.temporal || !plain,
	                     .range = mode.merging == LIMN_MERGE_ANY_SURFACE,
	                     .writes_depth = true,
	                     .lifts = plain && mode.lifted,
	                     .stencil_value = first_value + INSIDE};
	if (mode.entered) {
		out[count] = inside_pass(mode.translucent ? sorted : early);
		out[count++].chain = mode.translucent ? INSIDE_CHAIN : LINE_CHAIN;
		line.stencil_modes = "read, compare_not_equal";
	}
	if (mode.translucent) {
		/* Depth alone first, so that only the nearest layer of shell blends. The stencil settles
		 * ties, once it is freed of the lines behind. An entered shell's depth would hide what is
		 * inside. */
		LimnHullPass *depth = &out[count++];
		*depth = line;
		depth->chain = DEPTH_CHAIN;
		depth->unseen = true;
		depth->writes_depth = !mode.entered;
		depth->stencil_modes = "write";
		depth->stencil_value = first_value + FREE;
		line.stencil_modes = once_where_free;
		line.stencil_value = first_value + LINED;
	}
	out[count++] = line;
	if (mode.entered)
		out[count++] = rim_pass(line.priority, mode);
	if (mode.filled)
		out[count++] = (LimnHullPass){.priority = early, .mark = true, .blend = true};
	return count;
}

/* A blended surface would cover a fill that came first. Freeing the stencil lets it blend once. */
static int late_fill_passes(LimnHullPass *out, int surface_priority) {
	int after = limn_mini(limn_maxi(surface_priority, 0), GD_Material_RENDER_PRIORITY_MAX - 2);
	out[0] = stencil_pass(after + 1, FREE);
	out[1] = (LimnHullPass){.priority = after + 2,
	                        .mark = true,
	                        .blend = true,
	                        .stencil_modes = once_where_free,
	                        .stencil_value = first_value + TAKEN};
	return 2;
}

int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode) {
	if (mode.slot < 0)
		return passes_without_slot(out, mode);
	/* Opaque lines may draw over one another, so that the nearest wins. */
	bool once = mode.translucent, fills_later = mode.filled && mode.blended && !mode.late;
	const struct {
		bool wanted;
		LimnHullPass pass;
	} steps[SLOT_STEPS] = {
	    {mode.slot > 0 || mode.late,
	     {.clear = true,
	      .unseen = true,
	      .stencil_modes = "write, write_depth_fail",
	      .stencil_value = FREE}},
	    {true,
	     {.mark = true, .unseen = fills_later, .stencil_modes = "write", .stencil_value = TAKEN}},
	    {mode.xray,
	     {.mark = true, .hidden = true, .stencil_modes = once_where_free, .stencil_value = TAKEN}},
	    /* Over members, unless they are close behind. */
	    {!mode.see_through,
	     {.range = mode.merging != LIMN_MERGE_NONE,
	      .writes_depth = !mode.translucent,
	      .stencil_modes = once ? once_where_free : "read, compare_equal",
	      .stencil_value = once ? OVER_MEMBER : TAKEN}},
	    {true,
	     {.range = mode.merging == LIMN_MERGE_ANY_SURFACE,
	      .writes_depth = !mode.translucent,
	      .stencil_modes = once ? once_where_free : "read, write, compare_greater_or_equal",
	      .stencil_value = once ? TAKEN : LINED}},
	    {mode.xray, {.hidden = true, .stencil_modes = once_where_free, .stencil_value = LINED}},
	};
	int first = mode.late ? GD_Material_RENDER_PRIORITY_MAX + 1 - SLOT_PRIORITIES
	                      : GD_Material_RENDER_PRIORITY_MIN;
	first += SLOT_STEPS * mode.slot;
	int count = 0;
	for (int i = 0; i < SLOT_STEPS; i++) {
		if (!steps[i].wanted)
			continue;
		out[count] = steps[i].pass;
		out[count].blend = true;
		out[count].stencil_value += first_value;
		out[count++].priority = first + i;
	}
	/* Nothing hides the shell of the shape's other surfaces behind this one. */
	if (mode.see_through)
		out[count++] = stencil_pass(first + 2, OVER_MEMBER);
	if (fills_later)
		count += late_fill_passes(out + count, mode.priority);
	if (mode.entered) {
		out[count++] = inside_pass(first + 2); /* after the marks, and before the lines */
		out[count++] = rim_pass(first + 3, mode);
	}
	if (mode.entered && mode.xray) { /* before the hidden line */
		out[count] = inside_pass(first + 4);
		out[count].stencil_value = first_value + LINED;
		out[count].hidden = true;
		out[count++].stencil_modes = once_where_free;
	}
	return count;
}
