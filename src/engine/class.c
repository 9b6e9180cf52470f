#include "engine/class.h"

#include <stdio.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};

GdVariant limn_property_initial(const LimnProperty *property) {
	const double *v = property->initial;
	switch (property->type) {
	case TYPE(BOOL):
		return gd_bool_box(v[0] != 0);
	case TYPE(INT):
		return gd_int_box((int64_t)v[0]);
	case TYPE(FLOAT):
		return gd_float_box(v[0]);
	case TYPE(VECTOR3):
		return gd_Vector3_box((LimnVec3){(float)v[0], (float)v[1], (float)v[2]});
	case TYPE(COLOR):
		return gd_Color_box((LimnColor){(float)v[0], (float)v[1], (float)v[2], (float)v[3]});
	case TYPE(OBJECT):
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
	    calloc(1, type->instance_size + (size_t)type->property_count * sizeof(GdVariant));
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
	if (instance)
		gd.object_set_instance(object, &name, instance);
	if (postinitialize)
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

LimnInstance *limn_class_instance(const LimnClass *type, GdObject *object) {
	LimnInstance *instance =
	    object ? gd.object_get_instance_binding(object, limn_library, NULL) : NULL;
	return instance && instance->type == type ? instance : NULL;
}

static GdVariant *value_of(LimnInstance *instance, const LimnProperty *property) {
	return &instance->values[property - instance->type->properties];
}

static bool accept_object(GdVariant *out, const LimnProperty *property, const GdVariant *value) {
	GdObject *object = limn_variant_object(value);
	if (!object)
		return gd.variant_get_type(value) == TYPE(NIL) ||
		       gd.variant_get_type(value) == TYPE(OBJECT);
	GdString class_name = limn_string(property->hint_string);
	bool fits = gd_Object_is_class(object, &class_name);
	gd_String_destroy(&class_name);
	if (fits)
		gd.variant_new_copy(out, value);
	return fits;
}

static bool store(LimnInstance *instance, const LimnProperty *property, const GdVariant *value) {
	GdVariant accepted = {0};
	if (!(property->type == TYPE(OBJECT) ? accept_object(&accepted, property, value)
	                                     : limn_variant_convert(&accepted, value, property->type)))
		return false;
	GdVariant previous = *value_of(instance, property);
	*value_of(instance, property) = accepted;
	if (instance->type->changed)
		instance->type->changed(instance, (int)(property - instance->type->properties));
	gd.variant_destroy(&previous);
	return true;
}

static void setter_call(void *data, void *instance, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *error) {
	(void)result;
	const LimnProperty *property = data;
	if (count != 1)
		*error = (GDExtensionCallError){count ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS
		                                      : GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
		                                0, 1};
	else if (!store(instance, property, arguments[0]))
		*error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, 0, property->type};
}

static void setter_ptrcall(void *data, void *instance, const GDExtensionConstTypePtr *arguments,
                           GDExtensionTypePtr result) {
	(void)result;
	const LimnProperty *property = data;
	GdVariant value = {0};
	if (arguments[0]) /* a null object may come as no pointer at all */
		gd.get_variant_from_type_constructor(property->type)(&value, (void *)arguments[0]);
	store(instance, property, &value);
	gd.variant_destroy(&value);
}

static void getter_call(void *data, void *instance, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *error) {
	(void)arguments, (void)count, (void)error;
	gd.variant_new_copy(result, value_of(instance, data));
}

static void getter_ptrcall(void *data, void *instance, const GDExtensionConstTypePtr *arguments,
                           GDExtensionTypePtr result) {
	(void)arguments;
	const LimnProperty *property = data;
	GdVariant *value = value_of(instance, property);
	if (property->type == TYPE(OBJECT)) {
		gd.ref_set_object(result, limn_variant_object(value));
		return;
	}
	/* The result arrives constructed, and the conversion constructs it again. */
	GDExtensionPtrDestructor destroy = gd.variant_get_ptr_destructor(property->type);
	if (destroy)
		destroy(result);
	gd.get_variant_to_type_constructor(property->type)(result, value);
}

static GdStringName joined_name(const char *first, const char *separator, const char *second) {
	char text[128];
	(void)snprintf(text, sizeof text, "%s%s%s", first, separator, second);
	return limn_name(text);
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

static void register_group(const GdStringName *owner, const char *group) {
	GdString name = limn_string(group);
	gd.classdb_register_extension_class_property_group(limn_library, owner, &name, &(GdString){0});
	gd_String_destroy(&name);
}

static void register_property(const LimnClass *type, const GdStringName *owner,
                              const LimnProperty *property) {
	GdStringName name = limn_name(property->name), setter = joined_name("set", "_", property->name),
	             getter =
	                 joined_name(property->type == TYPE(BOOL) ? "is" : "get", "_", property->name),
	             class_name =
	                 limn_name(property->type == TYPE(OBJECT) ? property->hint_string : "");
	GdString hint_string = limn_string(property->hint_string ? property->hint_string : "");
	GDExtensionPropertyInfo info = {property->type, &name,        &class_name,
	                                property->hint, &hint_string, GD_Global_PROPERTY_USAGE_DEFAULT};
	if (property->constants) {
		register_enum(owner, property->constants);
		class_name = joined_name(type->name, ".", property->constants[0]);
		info.usage |= GD_Global_PROPERTY_USAGE_CLASS_IS_ENUM;
	}
	if (property->group)
		register_group(owner, property->group);

	GDExtensionClassMethodInfo set = {.name = &setter,
	                                  .method_userdata = (void *)property,
	                                  .call_func = setter_call,
	                                  .ptrcall_func = setter_ptrcall,
	                                  .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
	                                  .argument_count = 1,
	                                  .arguments_info = &info,
	                                  .arguments_metadata =
	                                      &(GDExtensionClassMethodArgumentMetadata){0}};
	GDExtensionClassMethodInfo get = {.name = &getter,
	                                  .method_userdata = (void *)property,
	                                  .call_func = getter_call,
	                                  .ptrcall_func = getter_ptrcall,
	                                  .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT |
	                                                  GDEXTENSION_METHOD_FLAG_CONST,
	                                  .has_return_value = true,
	                                  .return_value_info = &info};
	gd.classdb_register_extension_class_method(limn_library, owner, &set);
	gd.classdb_register_extension_class_method(limn_library, owner, &get);
	gd.classdb_register_extension_class_property(limn_library, owner, &info, &setter, &getter);

	gd_StringName_destroy(&name);
	gd_StringName_destroy(&setter);
	gd_StringName_destroy(&getter);
	gd_StringName_destroy(&class_name);
	gd_String_destroy(&hint_string);
}

void limn_class_register(const LimnClass *type) {
	GdStringName name = limn_name(type->name), parent = limn_name(type->parent);
	GDExtensionClassCreationInfo5 info = {.is_exposed = true,
	                                      .validate_property_func = instance_validate_property,
	                                      .notification_func = instance_notify,
	                                      .create_instance_func = instance_create,
	                                      .free_instance_func = instance_destroy,
	                                      .recreate_instance_func = instance_attach,
	                                      .class_userdata = (void *)type};
	gd.classdb_register_extension_class5(limn_library, &name, &parent, &info);
	for (int i = 0; i < type->property_count; i++)
		register_property(type, &name, &type->properties[i]);
	gd_StringName_destroy(&name);
	gd_StringName_destroy(&parent);
}

void limn_class_unregister(const LimnClass *type) {
	GdStringName name = limn_name(type->name);
	gd.classdb_unregister_extension_class(limn_library, &name);
	gd_StringName_destroy(&name);
}
