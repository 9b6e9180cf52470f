#include "engine/class.h"

#include "engine/method.h"

#include <stdio.h>

static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};

void (*limn_class_warnings)(LimnInstance *instance, GdPacked *out_strings);

GdVariant limn_property_initial(const LimnProperty *property) {
	const double *v = property->initial;
	switch (property->type) {
	case GD_TYPE(BOOL):
		return gd_bool_box(v[0] != 0);
	case GD_TYPE(INT):
		return gd_int_box((int64_t)v[0]);
	case GD_TYPE(FLOAT):
		return gd_float_box(v[0]);
	case GD_TYPE(VECTOR3):
		return gd_Vector3_box((LimnVec3){(float)v[0], (float)v[1], (float)v[2]});
	case GD_TYPE(COLOR):
		return gd_Color_box((LimnColor){(float)v[0], (float)v[1], (float)v[2], (float)v[3]});
	case GD_TYPE(OBJECT):
		return (GdVariant){0};
	default: {
		GdVariant empty;
		gd.variant_construct(property->type, &empty, NULL, 0, &(GDExtensionCallError){0});
		return empty;
	}
	}
}

/* Also the engine's way to give an existing object a new instance after a hot reload. */
static void *instance_attach(void *class_data, GDExtensionObjectPtr object) {
	const LimnClass *type = class_data;
	LimnInstance *instance =
	    limn_calloc(1, type->instance_size + (size_t)type->property_count * sizeof(GdVariant));
	if (!instance)
		return NULL;
	*instance = (LimnInstance){.object = object,
	                           .type = type,
	                           .values = (GdVariant *)((char *)instance + type->instance_size)};
	for (int i = 0; i < type->property_count; i++)
		instance->values[i] = limn_property_initial(&type->properties[i]);
	gd.object_set_instance_binding(object, limn_library, instance, &no_callbacks);
	if (type->created)
		type->created(instance);
	return instance;
}

static GDExtensionObjectPtr instance_create(void *class_data, GDExtensionBool postinitialize) {
	const LimnClass *type = class_data;
	GdStringName name = limn_name(type->name), parent = limn_name(type->parent);
	GdObject *object = gd.classdb_construct_object2(&parent);
	LimnInstance *instance = instance_attach(class_data, object);
	if (instance) {
		gd.object_set_instance(object, &name, instance);
	} else { /* a script could still call this class's methods on the bare parent */
		gd.object_destroy(object);
		object = NULL;
	}
	if (object && postinitialize)
		gd_Object_notification(object, GD_Object_NOTIFICATION_POSTINITIALIZE, false);
	gd_StringName_destroy(&name);
	gd_StringName_destroy(&parent);
	return object;
}

static void instance_destroy(void *class_data, void *data) {
	const LimnClass *type = class_data;
	LimnInstance *instance = data;
	if (type->destroyed)
		type->destroyed(instance);
	for (int i = 0; i < type->property_count; i++)
		gd.variant_destroy(&instance->values[i]);
	free(instance);
}

static void instance_notify(void *data, int32_t what, GDExtensionBool reversed) {
	(void)reversed;
	LimnInstance *instance = data;
	if (instance->type->notified)
		instance->type->notified(instance, what);
}

static GDExtensionBool instance_validate_property(void *data, GDExtensionPropertyInfo *info) {
	const LimnInstance *instance = data;
	const LimnClass *type = instance->type;
	for (int i = 0; type->shows && i < type->property_count; i++) {
		if (type->shows(instance, i))
			continue;
		GdStringName name = limn_name(type->properties[i].name);
		if (!memcmp(&name, info->name, sizeof name)) /* names are interned */
			info->usage = GD_Global_PROPERTY_USAGE_STORAGE;
		gd_StringName_destroy(&name);
	}
	return true;
}

static void instance_warnings(void *instance, const GDExtensionConstTypePtr *arguments,
                              GDExtensionTypePtr result) {
	(void)arguments;
	if (limn_class_warnings)
		limn_class_warnings(instance, result);
}

static GDExtensionClassCallVirtual find_virtual(void *class_data, const void *name, uint32_t hash) {
	(void)class_data, (void)hash;
	return memcmp(name, GD_NAME(_get_configuration_warnings), sizeof(GdStringName))
	           ? NULL
	           : instance_warnings;
}

LimnInstance *limn_class_instance(const LimnClass *type, GdObject *object) {
	LimnInstance *instance =
	    object ? gd.object_get_instance_binding(object, limn_library, NULL) : NULL;
	return instance && instance->type == type ? instance : NULL;
}

static GdVariant set(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments) {
	self->accessed |= 1ULL << method->property;
	GdVariant previous = self->values[method->property];
	gd.variant_new_copy(&self->values[method->property], &arguments[0]);
	if (self->type->changed)
		self->type->changed(self, method->property);
	gd.variant_destroy(&previous);
	return (GdVariant){0};
}

static GdVariant get(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments) {
	(void)arguments;
	self->accessed |= 1ULL << method->property;
	GdVariant value;
	gd.variant_new_copy(&value, &self->values[method->property]);
	return value;
}

static void register_enum(const GdStringName *owner, const char *const *constants) {
	GdStringName enum_name = limn_name(constants[0]);
	for (int i = 0; constants[i + 1]; i++) {
		GdStringName name = limn_name(constants[i + 1]);
		gd.classdb_register_extension_class_integer_constant(limn_library, owner, &enum_name, &name,
		                                                     i, false);
		gd_StringName_destroy(&name);
	}
	gd_StringName_destroy(&enum_name);
}

static void register_group(const GdStringName *owner, const LimnProperty *first) {
	GdString name = limn_string(first->group),
	         prefix = limn_string(first->group_prefix ? first->group_prefix : "");
	gd.classdb_register_extension_class_property_group(limn_library, owner, &name, &prefix);
	gd_String_destroy(&prefix);
	gd_String_destroy(&name);
}

static void register_property(const LimnClass *type, const GdStringName *owner, int index) {
	const LimnProperty *property = &type->properties[index];
	if (property->constants)
		register_enum(owner, property->constants);
	if (property->group)
		register_group(owner, property);

	LimnMethod *accessors = &type->accessors[2 * index];
	accessors[0] = (LimnMethod){.arguments = {*property}, .run = set, .property = index};
	accessors[1] =
	    (LimnMethod){.is_const = true, .result = *property, .run = get, .property = index};
	GdStringName names[2];
	for (int i = 0; i < 2; i++) {
		char name[64];
		(void)snprintf(name, sizeof name, "%s_%s",
		               i == 0                            ? "set"
		               : property->type == GD_TYPE(BOOL) ? "is"
		                                                 : "get",
		               property->name);
		accessors[i].name = name;
		limn_method_register(type, &accessors[i]);
		accessors[i].name = NULL;
		names[i] = limn_name(name);
	}
	LimnPropertyInfo info;
	limn_property_info_create(&info, type, property);
	gd.classdb_register_extension_class_property(limn_library, owner, &info.info, &names[0],
	                                             &names[1]);
	limn_property_info_destroy(&info);
	gd_StringName_destroy(&names[0]);
	gd_StringName_destroy(&names[1]);
}

void limn_class_register(const LimnClass *type) {
	GdStringName name = limn_name(type->name), parent = limn_name(type->parent);
	GDExtensionClassCreationInfo5 info = {.is_exposed = !type->internal,
	                                      .get_virtual_func = find_virtual,
	                                      .validate_property_func = instance_validate_property,
	                                      .notification_func = instance_notify,
	                                      .create_instance_func = instance_create,
	                                      .free_instance_func = instance_destroy,
	                                      .recreate_instance_func = instance_attach,
	                                      .class_userdata = (void *)type};
	gd.classdb_register_extension_class5(limn_library, &name, &parent, &info);
	for (int i = 0; i < type->property_count; i++)
		register_property(type, &name, i);
	for (int i = 0; i < type->method_count; i++)
		limn_method_register(type, &type->methods[i]);
	gd_StringName_destroy(&name);
	gd_StringName_destroy(&parent);
}

void limn_class_unregister(const LimnClass *type) {
	GdStringName name = limn_name(type->name);
	gd.classdb_unregister_extension_class(limn_library, &name);
	gd_StringName_destroy(&name);
}
