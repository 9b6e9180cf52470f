#include "render/hull_passes.h"

#include "render/stage.h"

/* Outlines that need a stencil without merging share the last two slots. */
enum { XRAY_SLOT = LIMN_MAX_HULL_GROUPS, SEE_THROUGH_SLOT, SLOT_COUNT };
enum { STENCIL_VALUES = 2 * SLOT_COUNT + 1, DEFAULT_FIRST_VALUE = 208 };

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
	int64_t wanted = limn_variant_convert(&number, &value, GDEXTENSION_VARIANT_TYPE_INT)
	                     ? gd_int_unbox(&number)
	                     : 0;
	if (wanted >= 1 && wanted <= 256 - STENCIL_VALUES)
		first_value = (int)wanted;
	else
		limn_warn(NULL, "limn/hull/first_stencil_value must be from 1 to %d; using %d.",
		          256 - STENCIL_VALUES, DEFAULT_FIRST_VALUE);
	gd.variant_destroy(&value);
	gd_String_destroy(&name);
}

/* The lowest free slot is reused, since each slot's shaders are compiled on first use. */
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

LimnHullMode limn_hull_mode(const LimnStyle *style, const LimnPaint *paint, bool see_through,
                            bool temporal) {
	LimnHullMode mode = {.slot = -1,
	                     .translucent = paint->color.a < 1 || paint->pulse_amount > 0 ||
	                                    paint->fade_length > 0,
	                     .xray = style->xray,
	                     .see_through = see_through,
	                     .merge_any_surface = paint->merge_any_surface > 0};
	if (style->merge_group && !mode.merge_any_surface)
		mode.slot = (int8_t)group_slot(style->merge_id);
	mode.merge_members = mode.slot >= 0;
	if (mode.slot < 0 && (mode.xray || see_through))
		mode.slot = mode.xray ? XRAY_SLOT : SEE_THROUGH_SLOT;
	mode.temporal = mode.slot < 0 && temporal;
	mode.filled = mode.slot < 0 && paint->fill.a > 0;
	return mode;
}

/* Opaque lines go first among transparent things and write depth, so that glass is right both in
 * front of them and behind. In the opaque queue they would be drawn twice, for the depth prepass.
 */
static int passes_without_slot(LimnHullPass *out, LimnHullMode mode) {
	int count = 0, early = GD_Material_RENDER_PRIORITY_MIN + LIMN_MAX_HULL_PASSES * SLOT_COUNT;
	LimnHullPass line = {.priority = early + 1,
	                     .blend = !mode.temporal || mode.merge_any_surface || mode.translucent,
	                     .range = mode.merge_any_surface,
	                     .writes_depth = true};
	if (mode.translucent) {
		/* Depth alone first, so that only the nearest layer of shell blends; the stencil settles
		 * ties. Both come last, or that depth would cut glass out from behind the line. */
		out[count] = line;
		out[count].unseen = true;
		out[count++].priority = GD_Material_RENDER_PRIORITY_MAX - 1;
		line.priority = GD_Material_RENDER_PRIORITY_MAX;
		line.stencil_modes = "read, write, compare_not_equal";
		line.stencil_value = first_value + 2 * SLOT_COUNT;
	}
	out[count++] = line;
	if (mode.filled)
		out[count++] = (LimnHullPass){.priority = early, .mark = true, .blend = true};
	return count;
}

/* The stencil is below `value` on pixels still free for a line, `value` on the group's members and
 * lines, and above it on lines over members. Slots draw in the order of their values. */
int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode) {
	if (mode.slot < 0)
		return passes_without_slot(out, mode);
	int value = first_value + 2 * mode.slot, count = 0;
	int priority = GD_Material_RENDER_PRIORITY_MIN + LIMN_MAX_HULL_PASSES * mode.slot;
	const char *once_where_free = "read, write, compare_greater";
	/* Opaque lines leave the stencil alone where they can, so that the nearest wins. */
	bool once = mode.translucent || mode.xray;
	LimnHullPass pass = {.blend = true, .stencil_value = value};

	pass.mark = true;
	pass.priority = priority;
	pass.stencil_modes = "write";
	out[count++] = pass;
	if (mode.xray) {
		out[count] = pass;
		out[count].hidden = true;
		out[count].priority = priority + 1;
		out[count++].stencil_modes = once_where_free;
	}

	pass.mark = false;
	pass.writes_depth = !mode.translucent;
	if (!mode.see_through) { /* over members, unless they are close behind */
		out[count] = pass;
		out[count].priority = priority + 2;
		out[count].range = mode.merge_members || mode.merge_any_surface;
		out[count].stencil_modes = once ? once_where_free : "read, compare_equal";
		out[count++].stencil_value = value + once;
	}
	pass.priority = priority + 3;
	pass.range = mode.merge_any_surface;
	pass.stencil_modes = once ? once_where_free : "read, compare_greater";
	out[count++] = pass;
	if (mode.xray) {
		pass.hidden = true;
		pass.range = pass.writes_depth = false;
		pass.priority = priority + 4;
		out[count++] = pass;
	}
	return count;
}
