#include "scene/outline_style.h"

#include "core/map.h"
#include "engine/method.h"
#include "engine/property.h"
#include "render/stage.h"

enum {
	TECHNIQUE,
	OUTLINE_COLOR,
	OUTLINE_ENERGY,
	OUTLINE_TRANSPARENCY,
	THICKNESS,
	THICKNESS_UNIT,
	MIN_PIXELS,
	MAX_PIXELS,
	FILL_COLOR,
	PROFILE,
	GRADIENT,
	GAP,
	DASH_LENGTH,
	DASH_SPEED,
	HULL_EXPANSION,
	RADIAL_ORIGIN,
	MERGE_GROUP,
	MERGE_ID,
	MERGE_DEPTH_RANGE,
	MERGE_WITH,
	OCCLUSION,
	HIDDEN_COLOR,
	PULSE_SPEED,
	PULSE_AMOUNT,
	DISTANCE_FADE_ENABLED,
	DISTANCE_FADE_BEGIN,
	DISTANCE_FADE_LENGTH,
	PROPERTY_COUNT
};

enum { OCCLUSION_HIDE, OCCLUSION_XRAY, OCCLUSION_ONLY_HIDDEN };

/* Saved styles leave defaults out, so no default here may change. */
static const LimnProperty properties[PROPERTY_COUNT] = {
    [TECHNIQUE] = {"technique",
                   LIMN_ENUM("Screen,Hull", "Technique", "TECHNIQUE_SCREEN", "TECHNIQUE_HULL")},
    [OUTLINE_COLOR] = {"outline_color", LIMN_TYPE(COLOR), .initial = {1, 0.95, 1, 1},
                       .group = "Line"},
    [OUTLINE_ENERGY] = {"outline_energy", LIMN_RANGE("0,4,0.01,or_greater", 1, 0, 1000)},
    [OUTLINE_TRANSPARENCY] = {"outline_transparency", LIMN_RANGE("0,1,0.01", 1, 0, 1)},
    [THICKNESS] = {"thickness", LIMN_RANGE("0,256,0.001,exp", 4, 0, LIMN_MAX_WIDTH_PX)},
    [THICKNESS_UNIT] = {"thickness_unit",
                        LIMN_ENUM("Pixels,World", "ThicknessUnit", "UNIT_PIXELS", "UNIT_WORLD")},
    [MIN_PIXELS] = {"min_pixels", LIMN_RANGE("0,256,0.1,suffix:px", 0, 0, LIMN_MAX_WIDTH_PX)},
    [MAX_PIXELS] = {"max_pixels",
                    LIMN_RANGE("0,256,0.1,suffix:px", LIMN_MAX_WIDTH_PX, 0, LIMN_MAX_WIDTH_PX)},
    [FILL_COLOR] = {"fill_color", LIMN_TYPE(COLOR)},
    [PROFILE] = {"profile",
                 LIMN_ENUM("Solid,Fade,Blur", "Profile", "PROFILE_SOLID", "PROFILE_FADE",
                           "PROFILE_BLUR"),
                 .group = "Screen"},
    [GRADIENT] = {"gradient", LIMN_RESOURCE("Gradient")},
    [GAP] = {"gap", LIMN_RANGE("-32,32,0.001,or_less,or_greater", 0, -LIMN_MAX_WIDTH_PX,
                               LIMN_MAX_WIDTH_PX)},
    [DASH_LENGTH] = {"dash_length", LIMN_RANGE("0,64,0.001,or_greater", 0, 0, 1e4)},
    [DASH_SPEED] = {"dash_speed", LIMN_RANGE("-100,100,0.001,or_less,or_greater", 0, -1e4, 1e4)},
    [HULL_EXPANSION] = {"hull_expansion",
                        LIMN_ENUM("Normals,Radial", "HullExpansion", "EXPANSION_NORMALS",
                                  "EXPANSION_RADIAL"),
                        .group = "Hull"},
    [RADIAL_ORIGIN] = {"radial_origin", LIMN_TYPE(VECTOR3), .hint_string = "suffix:m",
                       .initial = {0, 0.05, 0}},
    [MERGE_GROUP] = {"merge_group", LIMN_TYPE(BOOL), .group = "Merging", .group_prefix = "merge_"},
    [MERGE_ID] = {"merge_id", LIMN_TYPE(INT)},
    [MERGE_DEPTH_RANGE] = {"merge_depth_range",
                           LIMN_RANGE("0.1,100,0.01,or_greater,suffix:m", 10, 0, 1e12)},
    [MERGE_WITH] = {"merge_with", LIMN_ENUM("Members,Any Surface", "MergeWith", "MERGE_MEMBERS",
                                            "MERGE_ANY_SURFACE")},
    [OCCLUSION] = {"occlusion",
                   LIMN_ENUM("Hide,X-Ray,Only Hidden", "Occlusion", "OCCLUSION_HIDE",
                             "OCCLUSION_XRAY", "OCCLUSION_ONLY_HIDDEN"),
                   .group = "Behind Walls"},
    [HIDDEN_COLOR] = {"hidden_color", LIMN_TYPE(COLOR)},
    [PULSE_SPEED] = {"pulse_speed", LIMN_RANGE("0,8,0.01,or_greater,suffix:Hz", 0, 0, 1000),
                     .group = "Pulse", .group_prefix = "pulse_"},
    [PULSE_AMOUNT] = {"pulse_amount", LIMN_RANGE("0,1,0.01", 0, 0, 1)},
    [DISTANCE_FADE_ENABLED] = {"distance_fade_enabled", LIMN_TYPE(BOOL), .group = "Distance Fade",
                               .group_prefix = "distance_fade_"},
    [DISTANCE_FADE_BEGIN] = {"distance_fade_begin",
                             LIMN_RANGE("0,200,0.01,or_greater,suffix:m", 40, 0, 1e12)},
    [DISTANCE_FADE_LENGTH] = {"distance_fade_length",
                              LIMN_RANGE("0,100,0.01,or_greater,suffix:m", 10, 0, 1e12)},
};

/* Floats hold whole numbers to 2^24. Ids beyond half of that share the rest through a hash. */
static float group_number(int64_t merge_id) {
	const int64_t half = 1 << 23;
	if (merge_id >= 0 && merge_id < half)
		return (float)(merge_id + 1);
	return (float)(half + 1 + (int64_t)(limn_hash(0, &merge_id, sizeof merge_id) % (half - 1)));
}

/* A whole number of cycles fits the clock's period, so that nothing jumps when the clock wraps. */
static float seamless(float rate) {
	return (float)(round((double)rate * LIMN_TIME_PERIOD) / LIMN_TIME_PERIOD);
}

/* A change of rate keeps the present phase, so that a tween of a speed does not make it race. */
static float phase_for(float rate, float old_rate, float old_phase) {
	return rate == 0 && old_rate == 0
	           ? old_phase
	           : (float)fmod(old_phase + ((double)old_rate - rate) * limn_stage.time, 1);
}

static LimnPaint paint_of(const LimnValue *v, const LimnPaint *old) {
	int64_t occlusion = v[OCCLUSION].integer;
	float seen = occlusion != OCCLUSION_ONLY_HIDDEN, hidden = occlusion != OCCLUSION_HIDE;
	float energy = v[OUTLINE_ENERGY].number, opacity = v[OUTLINE_TRANSPARENCY].number;
	LimnColor color = v[OUTLINE_COLOR].color, hidden_color = v[HIDDEN_COLOR].color;
	LimnPaint paint = {
	    .color = limn_color_linear(color, energy, opacity * seen),
	    .hidden_color =
	        limn_color_linear(hidden_color.a > 0 ? hidden_color : color, energy, opacity * hidden),
	    .fill = limn_color_linear(v[FILL_COLOR].color, 1, seen),
	    .hidden_fill = limn_color_linear(v[FILL_COLOR].color, 1, hidden),
	    .thickness = v[THICKNESS].number,
	    .world_units = (float)v[THICKNESS_UNIT].integer,
	    .least_width = v[MIN_PIXELS].number,
	    .greatest_width = limn_max(v[MAX_PIXELS].number, v[MIN_PIXELS].number),
	    .profile = (float)v[PROFILE].integer,
	    .gap = v[GAP].number,
	    .group = v[MERGE_GROUP].integer ? group_number(v[MERGE_ID].integer) : 0,
	    .merge_depth_range = v[MERGE_DEPTH_RANGE].number,
	    .merge_any_surface = v[MERGE_GROUP].integer && v[MERGE_WITH].integer,
	    .fade_begin = v[DISTANCE_FADE_BEGIN].number,
	    .fade_length =
	        v[DISTANCE_FADE_ENABLED].integer ? limn_max(v[DISTANCE_FADE_LENGTH].number, 1e-3F) : 0,
	    .pulse_rate = seamless(v[PULSE_SPEED].number),
	    .pulse_amount = v[PULSE_SPEED].number > 0 ? v[PULSE_AMOUNT].number : 0,
	    .dash_length = v[DASH_LENGTH].number,
	};
	if (paint.dash_length > 0)
		paint.dash_rate = seamless(v[DASH_SPEED].number / limn_max(2 * paint.dash_length, 1e-3F));
	paint.pulse_phase = phase_for(paint.pulse_rate, old->pulse_rate, old->pulse_phase);
	paint.dash_phase = phase_for(paint.dash_rate, old->dash_rate, old->dash_phase);
	return paint;
}

const LimnStyle *limn_outline_style_read(LimnOutlineStyle *style, GdObject *user) {
	static LimnOutlineStyle defaults;
	LimnInstance *instance = style ? &style->instance : NULL;
	style = style ? style : &defaults;
	if (!LIMN_CHANGED(style->read_version, style->version + 1))
		return &style->read;
	LimnValue v[PROPERTY_COUNT];
	limn_property_read_all(v, &limn_outline_style_class, instance, user);
	style->read = (LimnStyle){
	    .paint = paint_of(v, &style->read.paint),
	    .gradient = v[GRADIENT].object,
	    .hull = v[TECHNIQUE].integer,
	    .xray = v[OCCLUSION].integer != OCCLUSION_HIDE,
	    .merge_group = v[MERGE_GROUP].integer,
	    .merge_id = v[MERGE_ID].integer,
	    .radial = v[HULL_EXPANSION].integer,
	    .radial_origin = v[RADIAL_ORIGIN].vector,
	};
	return &style->read;
}

static bool shows(const LimnInstance *instance, int property) {
	bool hull = gd_int_unbox(&instance->values[TECHNIQUE]) == 1;
	switch (property) {
	case PROFILE:
	case GRADIENT:
	case GAP:
	case DASH_LENGTH:
	case DASH_SPEED:
		return !hull;
	case HULL_EXPANSION:
		return hull;
	case RADIAL_ORIGIN:
		return hull && gd_int_unbox(&instance->values[HULL_EXPANSION]) == 1;
	case MIN_PIXELS:
	case MAX_PIXELS:
		return gd_int_unbox(&instance->values[THICKNESS_UNIT]) == 1;
	default:
		return true;
	}
}

static void changed(LimnInstance *instance, int property) {
	((LimnOutlineStyle *)instance)->version++;
	limn_stage_request_redraw();
	if (property == TECHNIQUE || property == HULL_EXPANSION || property == THICKNESS_UNIT)
		gd_Object_notify_property_list_changed(instance->object);
	gd_Resource_emit_changed(instance->object);
}

const LimnClass limn_outline_style_class = {.name = "OutlineStyle",
                                            .parent = "Resource",
                                            .instance_size = sizeof(LimnOutlineStyle),
                                            .properties = properties,
                                            .property_count = PROPERTY_COUNT,
                                            .accessors = (LimnMethod[2 * PROPERTY_COUNT]){{0}},
                                            .changed = changed,
                                            .shows = shows};
