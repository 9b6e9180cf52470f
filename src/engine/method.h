/* Registers methods. Each is written once, over Variants, for both of the engine's ways to call. */
#pragma once

#include "engine/class.h"

enum { LIMN_MAX_ARGUMENTS = 2 };

/* Arguments and results are described as properties are, of which they use the name, the type and
 * an object's class. A type of NIL is none. */
struct LimnMethod {
	const char *name;
	bool is_static, is_const;
	LimnProperty arguments[LIMN_MAX_ARGUMENTS], result;
	/* The arguments have their declared types. self: NULL if static. The caller destroys the
	 * result. */
	GdVariant (*run)(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments);
	int property; /* for an accessor: which */
};

/* `method` must outlive the class. */
void limn_method_register(const LimnClass *type, const LimnMethod *method);

/* A property, an argument or a result, as the engine takes it. */
typedef struct LimnPropertyInfo {
	GdStringName name, class_name;
	GdString hint_string;
	GDExtensionPropertyInfo info; /* points to the others, so this struct must not move */
} LimnPropertyInfo;

void limn_property_info_create(LimnPropertyInfo *out, const LimnClass *type,
                               const LimnProperty *property);
void limn_property_info_destroy(LimnPropertyInfo *info);
