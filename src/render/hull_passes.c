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

LimnHullMode limn_hull_mode(const LimnStyle *style, float strength, bool see_through) {
	LimnHullMode mode = {.slot = -1,
	                     .translucent = style->color.a * style->opacity * strength < 1,
	                     .xray = style->occlusion != LIMN_OCCLUSION_HIDE,
	                     .see_through = see_through,
	                     .merge_any_surface = style->merge_group && style->merge_any_surface};
	mode.translucent |= style->occlusion == LIMN_OCCLUSION_ONLY_HIDDEN;
	if (style->merge_group && !style->merge_any_surface)
		mode.slot = (int8_t)group_slot(style->merge_id);
	mode.merge_members = mode.slot >= 0;
	if (mode.slot < 0 && (mode.xray || see_through))
		mode.slot = mode.xray ? XRAY_SLOT : SEE_THROUGH_SLOT;
	return mode;
}

/* Opaque lines go first among transparent things and write depth, so that glass is right both in
 * front of them and behind. */
static int passes_without_slot(LimnHullPass *out, LimnHullMode mode) {
	LimnHullPass line = {.ink = LIMN_INK_VISIBLE,
	                     .priority = GD_Material_RENDER_PRIORITY_MIN + 4 * SLOT_COUNT,
	                     .blend = mode.merge_any_surface || mode.translucent,
	                     .range = mode.merge_any_surface,
	                     .writes_depth = true};
	out[0] = line;
	if (!mode.translucent)
		return 1;
	/* Depth alone first, so that only the nearest layer of shell blends; the stencil settles ties.
	 * Both come last, or that depth would cut glass out from behind the line. */
	out[0].ink = LIMN_INK_NONE;
	out[0].priority = GD_Material_RENDER_PRIORITY_MAX - 1;
	line.priority = GD_Material_RENDER_PRIORITY_MAX;
	line.stencil_modes = "read, write, compare_not_equal";
	line.stencil_value = first_value + 2 * SLOT_COUNT;
	out[1] = line;
	return 2;
}

/* The stencil is below `value` on pixels still free for a line, `value` on the group's members and
 * lines, and above it on lines over members. Slots draw in the order of their values. */
int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode) {
	if (mode.slot < 0)
		return passes_without_slot(out, mode);
	int value = first_value + 2 * mode.slot, count = 0;
	int priority = GD_Material_RENDER_PRIORITY_MIN + 4 * mode.slot;
	/* Opaque lines leave the stencil alone where they can, so that the nearest wins. */
	bool once = mode.translucent || mode.xray;
	const char *where_free = once ? "read, write, compare_greater" : "read, compare_greater";

	out[count++] = (LimnHullPass){.priority = priority,
	                              .mark = true,
	                              .blend = true,
	                              .stencil_modes = mode.xray ? "write, write_depth_fail" : "write",
	                              .stencil_value = value};
	LimnHullPass line = {.ink = LIMN_INK_VISIBLE, .blend = true, .writes_depth = !mode.translucent};
	if (!mode.see_through) { /* over members, unless they are close behind */
		out[count] = line;
		out[count].priority = priority + 1;
		out[count].range = mode.merge_members || mode.merge_any_surface;
		out[count].stencil_modes = once ? where_free : "read, compare_equal";
		out[count++].stencil_value = value + once;
	}
	line.priority = priority + 2;
	line.range = mode.merge_any_surface;
	line.stencil_modes = where_free;
	line.stencil_value = value;
	out[count++] = line;
	if (mode.xray)
		out[count++] = (LimnHullPass){.ink = LIMN_INK_HIDDEN,
		                              .priority = priority + 3,
		                              .blend = true,
		                              .stencil_modes = where_free,
		                              .stencil_value = value};
	return count;
}
