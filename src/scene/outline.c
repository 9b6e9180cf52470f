#include "scene/outline.h"

#include "engine/method.h"
#include "engine/property.h"
#include "render/stage.h"
#include "scene/tracker.h"

/* Saved scenes leave defaults out, so no default here may change. */
static const LimnProperty properties[LIMN_OUTLINE_PROPERTY_COUNT] = {
    [LIMN_OUTLINE_ENABLED] = {"enabled", LIMN_TYPE(BOOL), .initial = {true}},
    [LIMN_OUTLINE_STYLE] = {"style", LIMN_RESOURCE("OutlineStyle")},
    [LIMN_OUTLINE_STRENGTH] = {"strength", LIMN_RANGE("0,1,0.01", 1, 0, 1)},
    [LIMN_OUTLINE_PRIORITY] = {"priority", LIMN_TYPE(INT)},
    [LIMN_OUTLINE_TARGET] = {"target", LIMN_TYPE(NODE_PATH)},
    [LIMN_OUTLINE_EXCLUDE] = {"exclude", LIMN_LIST("22:"), .group = "Filters"},
    [LIMN_OUTLINE_SURFACES] = {"surfaces", LIMN_LIST("2:")},
    [LIMN_OUTLINE_INSTANCES] = {"instances", LIMN_LIST("2:")},
    [LIMN_OUTLINE_CELLS] = {"cells", LIMN_LIST("10:")},
    [LIMN_OUTLINE_CAMERAS] = {"cameras", LIMN_LIST("22:")},
};

static GdVariant fade_to(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments) {
	(void)method;
	LimnOutline *outline = (LimnOutline *)self;
	GdObject *tween = limn_object(outline->fade);
	if (tween)
		gd_Tween_kill(tween);
	tween = gd_Node_create_tween(self->object); /* the tree holds it */
	outline->fade = limn_id(tween);
	if (!tween)
		return (GdVariant){0};
	double seconds = gd_float_unbox(&arguments[1]);
	if (!(seconds > 0)) {
		seconds = 0;
		gd_Object_set(self->object, GD_NAME(strength), &arguments[0]);
	}
	GdString text = limn_string("strength");
	GdNodePath path;
	gd.variant_get_ptr_constructor(GD_TYPE(NODE_PATH), 2)(&path, (const void *[]){&text});
	gd_Tween_tween_property(tween, self->object, &path, &arguments[0], seconds);
	gd_NodePath_destroy(&path);
	gd_String_destroy(&text);
	return gd_Object_box(tween);
}

static GdVariant prewarm(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments) {
	(void)self, (void)method, (void)arguments;
	limn_tracker_prewarm();
	return (GdVariant){0};
}

static const LimnMethod methods[] = {
    {"fade_to", .arguments = {{"strength", LIMN_TYPE(FLOAT)}, {"seconds", LIMN_TYPE(FLOAT)}},
     .result = {LIMN_TYPE(OBJECT), .hint_string = "Tween"}, .run = fade_to},
    {"prewarm", .is_static = true, .run = prewarm},
};

static void created(LimnInstance *instance) {
	LimnOutline *outline = (LimnOutline *)instance;
	outline->shape = -1;
	outline->edited = true;
}

static void changed(LimnInstance *instance, int property) {
	LimnOutline *outline = (LimnOutline *)instance;
	outline->edited = true;
	outline->once_found &= ~(1U << property);
	if (property == LIMN_OUTLINE_STYLE)
		outline->style_resource = (LimnOutlineStyle *)limn_class_instance(
		    &limn_outline_style_class, limn_variant_object(&instance->values[property]));
	limn_stage_request_redraw();
}

static void notified(LimnInstance *instance, int what) {
	if (what == GD_Node_NOTIFICATION_ENTER_TREE ||
	    (what == GD_Object_NOTIFICATION_EXTENSION_RELOADED &&
	     gd_Node_is_inside_tree(instance->object)))
		limn_tracker_add((LimnOutline *)instance);
	else if (what == GD_Node_NOTIFICATION_EXIT_TREE)
		limn_tracker_remove((LimnOutline *)instance);
}

static void destroyed(LimnInstance *instance) {
	LimnOutline *outline = (LimnOutline *)instance;
	limn_tracker_remove(outline); /* a hot reload ends it while it is in the tree */
	LIMN_FREE(outline->excluded);
	LIMN_FREE(outline->cameras);
	for (int kind = 0; kind < LIMN_FILTER_COUNT; kind++) {
		LIMN_FREE(outline->filters[kind].items);
		LIMN_FREE(outline->filters[kind].found);
	}
}

const LimnClass limn_outline_class = {.name = "Outline3D",
                                      .parent = "Node",
                                      .instance_size = sizeof(LimnOutline),
                                      .properties = properties,
                                      .property_count = LIMN_OUTLINE_PROPERTY_COUNT,
                                      .methods = methods,
                                      .method_count = LIMN_COUNT_OF(methods),
                                      .accessors =
                                          (LimnMethod[2 * LIMN_OUTLINE_PROPERTY_COUNT]){{0}},
                                      .created = created,
                                      .changed = changed,
                                      .notified = notified,
                                      .destroyed = destroyed};
