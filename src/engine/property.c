#include "engine/property.h"

#include <stdarg.h>
#include <stdio.h>

void limn_property_report(LimnInstance *instance, int property, GdObject *user, const char *format,
                          ...) {
	if (!instance || !LIMN_CHANGED(instance->reported, instance->reported | 1ULL << property))
		return;
	char cause[256];
	va_list arguments;
	va_start(arguments, format);
	(void)vsnprintf(cause, sizeof cause, format, arguments);
	va_end(arguments);
	limn_warn(user, "%s.%s %s", instance->type->name, instance->type->properties[property].name,
	          cause);
}

typedef struct Reading {
	LimnInstance *instance;
	int index;
	GdObject *user;
} Reading;

static float checked(const Reading *reading, double value, double initial, double least,
                     double most) {
	if (value >= least && value <= most)
		return (float)value;
	double used = isnan(value) ? initial : value < least ? least : most;
	limn_property_report(reading->instance, reading->index, reading->user,
	                     "has the value %g, outside %g to %g; using %g.", value, least, most, used);
	return (float)used;
}

static LimnValue read_value(const LimnProperty *property, const GdVariant *value,
                            const Reading *reading) {
	const double *initial = property->initial, far = 1e12, bright = 100;
	switch (property->type) {
	case GD_TYPE(OBJECT):
		return (LimnValue){.object = gd.variant_get_object_instance_id(value)};
	case GD_TYPE(BOOL):
		return (LimnValue){.integer = gd_bool_unbox(value)};
	case GD_TYPE(INT): {
		int64_t integer = gd_int_unbox(value), count = 0;
		while (property->constants && property->constants[count + 1])
			count++;
		if (count && (integer < 0 || integer >= count)) {
			limn_property_report(reading->instance, reading->index, reading->user,
			                     "has the unknown value %lld; using %s.", (long long)integer,
			                     property->constants[1]);
			integer = 0;
		}
		return (LimnValue){.integer = integer};
	}
	case GD_TYPE(FLOAT):
		return (LimnValue){.number = checked(reading, gd_float_unbox(value), initial[0],
		                                     property->limits[0], property->limits[1])};
	case GD_TYPE(VECTOR3): {
		LimnVec3 v = gd_Vector3_unbox(value);
		return (LimnValue){.vector = {checked(reading, v.x, initial[0], -far, far),
		                              checked(reading, v.y, initial[1], -far, far),
		                              checked(reading, v.z, initial[2], -far, far)}};
	}
	case GD_TYPE(COLOR): {
		LimnColor c = gd_Color_unbox(value);
		return (LimnValue){.color = {checked(reading, c.r, initial[0], 0, bright),
		                             checked(reading, c.g, initial[1], 0, bright),
		                             checked(reading, c.b, initial[2], 0, bright),
		                             limn_min(checked(reading, c.a, initial[3], 0, bright), 1)}};
	}
	default:
		return (LimnValue){0};
	}
}

void limn_property_read_all(LimnValue *out, const LimnClass *type, LimnInstance *instance,
                            GdObject *user) {
	for (int i = 0; i < type->property_count; i++) {
		const LimnProperty *property = &type->properties[i];
		GdVariant initial = instance ? (GdVariant){0} : limn_property_initial(property);
		out[i] = read_value(property, instance ? &instance->values[i] : &initial,
		                    &(Reading){instance, i, user});
		gd.variant_destroy(&initial);
	}
}
