#include "scene/outline_style.h"

#include "engine/property.h"
#include "render/stage.h"

enum {
	TECHNIQUE,
	OUTLINE_COLOR,
	OUTLINE_ENERGY,
	OUTLINE_TRANSPARENCY,
	THICKNESS,
	THICKNESS_UNIT,
	PROFILE,
	HULL_EXPANSION,
	RADIAL_ORIGIN,
	MERGE_GROUP,
	MERGE_ID,
	MERGE_DEPTH_RANGE,
	MERGE_WITH,
	OCCLUSION,
	HIDDEN_COLOR,
	PROPERTY_COUNT
};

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
    [PROFILE] = {"profile",
                 LIMN_ENUM("Solid,Fade,Blur", "Profile", "PROFILE_SOLID", "PROFILE_FADE",
                           "PROFILE_BLUR"),
                 .group = "Screen"},
    [HULL_EXPANSION] = {"hull_expansion",
                        LIMN_ENUM("Normals,Radial", "HullExpansion", "EXPANSION_NORMALS",
                                  "EXPANSION_RADIAL"),
                        .group = "Hull"},
    [RADIAL_ORIGIN] = {"radial_origin", LIMN_TYPE(VECTOR3), .hint_string = "suffix:m",
                       .initial = {0, 0.05, 0}},
    [MERGE_GROUP] = {"merge_group", LIMN_TYPE(BOOL), .group = "Merging"},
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
};

LimnStyle limn_outline_style_read(LimnOutlineStyle *style, GdObject *user) {
	LimnValue v[PROPERTY_COUNT];
	limn_property_read_all(v, &limn_outline_style_class, style ? &style->instance : NULL, user);
	return (LimnStyle){
	    .hull = v[TECHNIQUE].integer,
	    .color = v[OUTLINE_COLOR].color,
	    .energy = v[OUTLINE_ENERGY].number,
	    .opacity = v[OUTLINE_TRANSPARENCY].number,
	    .thickness = v[THICKNESS].number,
	    .world_units = v[THICKNESS_UNIT].integer,
	    .profile = (int)v[PROFILE].integer,
	    .radial = v[HULL_EXPANSION].integer,
	    .radial_origin = v[RADIAL_ORIGIN].vector,
	    .merge_group = v[MERGE_GROUP].integer,
	    .merge_id = v[MERGE_ID].integer,
	    .merge_depth_range = v[MERGE_DEPTH_RANGE].number,
	    .merge_any_surface = v[MERGE_WITH].integer,
	    .occlusion = (int)v[OCCLUSION].integer,
	    .hidden_color = v[HIDDEN_COLOR].color,
	};
}

static bool shows(const LimnInstance *instance, int property) {
	bool hull = gd_int_unbox(&instance->values[TECHNIQUE]) == 1;
	switch (property) {
	case PROFILE:
		return !hull;
	case HULL_EXPANSION:
		return hull;
	case RADIAL_ORIGIN:
		return hull && gd_int_unbox(&instance->values[HULL_EXPANSION]) == 1;
	default:
		return true;
	}
}

static void changed(LimnInstance *instance, int property) {
	((LimnOutlineStyle *)instance)->version++;
	limn_stage_request_redraw();
	if (property == TECHNIQUE || property == HULL_EXPANSION)
		gd_Object_notify_property_list_changed(instance->object);
	gd_Resource_emit_changed(instance->object);
}

const LimnClass limn_outline_style_class = {.name = "OutlineStyle",
                                            .parent = "Resource",
                                            .instance_size = sizeof(LimnOutlineStyle),
                                            .properties = properties,
                                            .property_count = PROPERTY_COUNT,
                                            .changed = changed,
                                            .shows = shows};
