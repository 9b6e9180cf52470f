#include "render/hull_passes.h"

#include "render/stage.h"

/* After the groups' slots come a few that x-ray outlines are dealt into, and one for glass. */
enum {
	XRAY_SLOT = LIMN_MAX_HULL_GROUPS,
	SEE_THROUGH_SLOT = XRAY_SLOT + LIMN_XRAY_BANDS,
	SLOT_STEPS = 6,
	SLOT_PRIORITIES = (SEE_THROUGH_SLOT + 1) * SLOT_STEPS,
};
_Static_assert(GD_Material_RENDER_PRIORITY_MIN + SLOT_PRIORITIES + 1 < 0,
               "lines come before glass");

/* Stencil values, from the first one. A line may go where the stencil is below its own value. */
enum { FREE, LINED, TAKEN, OVER_MEMBER, BLENDED, STENCIL_VALUES, DEFAULT_FIRST_VALUE = 208 };

static struct {
	int64_t merge_id;
	uint64_t taken_until; /* a frame */
} groups[LIMN_MAX_HULL_GROUPS];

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
	                     .see_through = needs.see_through};
	if (paint->merge_any_surface > 0)
		mode.merging = LIMN_MERGE_ANY_SURFACE;
	else if (style->merge_group && (mode.slot = (int8_t)group_slot(style->merge_id)) >= 0)
		mode.merging = LIMN_MERGE_MEMBERS;
	if (mode.slot < 0 && (mode.xray || mode.see_through))
		mode.slot = (int8_t)(mode.xray ? XRAY_SLOT + xray_band : SEE_THROUGH_SLOT);
	if (mode.slot < 0) {
		mode.temporal = needs.temporal;
		mode.filled = paint->fill.a > 0;
		return mode;
	}
	/* Marking a shape wipes out its own stencil value. All slots move, to keep their order. */
	static uint64_t late_until;
	if (needs.user_stencil)
		late_until = limn_stage.frame + 1;
	mode.late = late_until >= limn_stage.frame;
	return mode;
}

/* Marks where the shape's back faces show, since nothing hides the shell there. */
static LimnHullPass inside_pass(int priority, int stencil_value) {
	return (LimnHullPass){.priority = priority,
	                      .unseen = true,
	                      .mark = true,
	                      .inside = true,
	                      .blend = true,
	                      .stencil_modes = "write",
	                      .stencil_value = first_value + stencil_value};
}

/* Opaque lines go first among transparent things and write depth, so that glass is right both in
 * front of them and behind. In the opaque queue they would be drawn twice, for the depth prepass.
 */
static int passes_without_slot(LimnHullPass *out, LimnHullMode mode) {
	int count = 0, early = GD_Material_RENDER_PRIORITY_MIN + SLOT_PRIORITIES;
	bool any_surface = mode.merging == LIMN_MERGE_ANY_SURFACE;
	LimnHullPass line = {.priority = early + 1,
	                     .blend = !mode.temporal || any_surface || mode.translucent,
	                     .range = any_surface,
	                     .writes_depth = true};
	if (mode.entered) {
		out[count++] =
		    inside_pass(mode.translucent ? GD_Material_RENDER_PRIORITY_MAX - 1 : early, BLENDED);
		if (!mode.translucent) {
			line.blend = true;
			line.stencil_modes = "read, compare_not_equal";
			line.stencil_value = first_value + BLENDED;
			out[count++] = inside_pass(early + 2, FREE); /* for other shapes' translucent lines */
		}
	}
	if (mode.translucent) {
		/* Depth alone first, so that only the nearest layer of shell blends; the stencil settles
		 * ties. Both come last, or that depth would cut glass out from behind the line. */
		out[count] = line;
		out[count].unseen = true;
		out[count++].priority = GD_Material_RENDER_PRIORITY_MAX - 1;
		line.priority = GD_Material_RENDER_PRIORITY_MAX;
		line.stencil_modes = "read, write, compare_not_equal";
		line.stencil_value = first_value + BLENDED;
	}
	out[count++] = line;
	if (mode.filled)
		out[count++] = (LimnHullPass){.priority = early, .mark = true, .blend = true};
	return count;
}

int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode) {
	if (mode.slot < 0)
		return passes_without_slot(out, mode);
	const char *once_where_free = "read, write, compare_greater";
	/* Opaque lines may draw over one another, so that the nearest wins. */
	bool once = mode.translucent;
	const struct {
		bool wanted;
		LimnHullPass pass;
	} steps[SLOT_STEPS] = {
	    {mode.slot > 0,
	     {.clear = true,
	      .unseen = true,
	      .stencil_modes = "write, write_depth_fail",
	      .stencil_value = FREE}},
	    {true, {.mark = true, .stencil_modes = "write", .stencil_value = TAKEN}},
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
	if (mode.entered) /* after the marks, and before the lines */
		out[count++] = inside_pass(first + 2, OVER_MEMBER);
	return count;
}
