/* Spells out rows of a property table, and reads properties as checked C values. */
#pragma once

#include "engine/class.h"

/* Each of these follows a row's name. */
#define LIMN_TYPE(name) .type = GDEXTENSION_VARIANT_TYPE_##name
/* The text is the inspector's range; `least` and `most` bound what is drawn with. */
#define LIMN_RANGE(text, value, least, most)                                                       \
	LIMN_TYPE(FLOAT), .hint = GD_Global_PROPERTY_HINT_RANGE, .hint_string = (text),                \
	                  .initial = {(value)}, .limits = {(least), (most)}
#define LIMN_ENUM(labels, ...)                                                                     \
	LIMN_TYPE(INT), .hint = GD_Global_PROPERTY_HINT_ENUM, .hint_string = (labels),                 \
	                .constants = (const char *const[]) {                                           \
		__VA_ARGS__, NULL                                                                          \
	}
#define LIMN_RESOURCE(class_name)                                                                  \
	LIMN_TYPE(OBJECT), .hint = GD_Global_PROPERTY_HINT_RESOURCE_TYPE, .hint_string = (class_name)
/* The inspector offers that type of item, and scripts may assign any array.
 * item_type: a Variant.Type's number and a colon. */
#define LIMN_LIST(item_type)                                                                       \
	LIMN_TYPE(ARRAY), .hint = GD_Global_PROPERTY_HINT_TYPE_STRING, .hint_string = (item_type)

typedef union LimnValue {
	int64_t integer; /* also a bool or an enum */
	float number;
	LimnColor color;
	LimnVec3 vector;
	GdId object;
} LimnValue;

/* Reads each property of those types into `out`, or its default if `instance` is NULL. A bad value
 * stays stored, but is clamped or replaced here, and reported once in the name of `user`. */
void limn_property_read_all(LimnValue *out, const LimnClass *type, LimnInstance *instance,
                            GdObject *user);

/* Warns about a property, unless this instance has done so before. */
__attribute__((format(printf, 4, 5))) void
limn_property_report(LimnInstance *instance, int property, GdObject *user, const char *format, ...);
