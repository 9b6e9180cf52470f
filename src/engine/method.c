#include "engine/method.h"

#include <stdio.h>

void limn_property_info_create(LimnPropertyInfo *out, const LimnClass *type,
                               const LimnProperty *property) {
	char class_name[128] = "";
	if (property->constants)
		(void)snprintf(class_name, sizeof class_name, "%s.%s", type->name, property->constants[0]);
	out->name = limn_name(property->name ? property->name : "");
	out->class_name =
	    limn_name(property->type == GD_TYPE(OBJECT) ? property->hint_string : class_name);
	out->hint_string = limn_string(property->hint_string ? property->hint_string : "");
	out->info = (GDExtensionPropertyInfo){
	    property->type,
	    &out->name,
	    &out->class_name,
	    property->hint,
	    &out->hint_string,
	    GD_Global_PROPERTY_USAGE_DEFAULT |
	        (property->constants ? GD_Global_PROPERTY_USAGE_CLASS_IS_ENUM : 0)};
}

void limn_property_info_destroy(LimnPropertyInfo *info) {
	gd_StringName_destroy(&info->name);
	gd_StringName_destroy(&info->class_name);
	gd_String_destroy(&info->hint_string);
}

static int argument_count(const LimnMethod *method) {
	int count = 0;
	while (count < LIMN_MAX_ARGUMENTS && method->arguments[count].type != GD_TYPE(NIL))
		count++;
	return count;
}

static bool accept(GdVariant *out, const LimnProperty *wanted, const GdVariant *value) {
	if (wanted->type != GD_TYPE(OBJECT))
		return limn_variant_convert(out, value, wanted->type);
	GdObject *object = limn_variant_object(value);
	if (!object)
		return gd.variant_get_type(value) == GD_TYPE(NIL) ||
		       gd.variant_get_type(value) == GD_TYPE(OBJECT);
	GdString class_name = limn_string(wanted->hint_string);
	bool fits = gd_Object_is_class(object, &class_name);
	gd_String_destroy(&class_name);
	if (fits)
		gd.variant_new_copy(out, value);
	return fits;
}

static void call(void *data, void *instance, const GDExtensionConstVariantPtr *given,
                 GDExtensionInt given_count, GDExtensionVariantPtr result,
                 GDExtensionCallError *error) {
	const LimnMethod *method = data;
	int count = argument_count(method), accepted = 0;
	if (given_count != count) {
		*error =
		    (GDExtensionCallError){given_count > count ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS
		                                               : GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
		                           0, count};
		return;
	}
	GdVariant arguments[LIMN_MAX_ARGUMENTS] = {0};
	while (accepted < count &&
	       accept(&arguments[accepted], &method->arguments[accepted], given[accepted]))
		accepted++;
	if (accepted == count)
		*(GdVariant *)result = method->run(instance, method, arguments);
	else
		*error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, accepted,
		                                method->arguments[accepted].type};
	for (int i = 0; i < accepted; i++)
		gd.variant_destroy(&arguments[i]);
}

static void pointer_call(void *data, void *instance, const GDExtensionConstTypePtr *given,
                         GDExtensionTypePtr result) {
	const LimnMethod *method = data;
	int count = argument_count(method);
	GdVariant arguments[LIMN_MAX_ARGUMENTS] = {0}, value = {0};
	GDExtensionConstVariantPtr pointers[LIMN_MAX_ARGUMENTS] = {0};
	for (int i = 0; i < count; i++) {
		if (given[i]) /* a null object may come as no pointer at all */
			gd.get_variant_from_type_constructor(method->arguments[i].type)(&arguments[i],
			                                                                (void *)given[i]);
		pointers[i] = &arguments[i];
	}
	call(data, instance, pointers, count, &value, &(GDExtensionCallError){0});

	GDExtensionVariantType type = method->result.type;
	if (type == GD_TYPE(OBJECT)) {
		gd.ref_set_object(result, limn_variant_object(&value));
	} else if (type != GD_TYPE(NIL)) {
		/* The result arrives constructed, and the conversion constructs it again. */
		GDExtensionPtrDestructor destroy = gd.variant_get_ptr_destructor(type);
		if (destroy)
			destroy(result);
		gd.get_variant_to_type_constructor(type)(result, &value);
	}
	gd.variant_destroy(&value);
	for (int i = 0; i < count; i++)
		gd.variant_destroy(&arguments[i]);
}

void limn_method_register(const LimnClass *type, const LimnMethod *method) {
	LimnPropertyInfo result, arguments[LIMN_MAX_ARGUMENTS];
	GDExtensionPropertyInfo infos[LIMN_MAX_ARGUMENTS];
	limn_property_info_create(&result, type, &method->result);
	for (int i = 0; i < LIMN_MAX_ARGUMENTS; i++) {
		limn_property_info_create(&arguments[i], type, &method->arguments[i]);
		infos[i] = arguments[i].info;
	}
	GdStringName owner = limn_name(type->name), name = limn_name(method->name);
	GDExtensionClassMethodInfo info = {
	    .name = &name,
	    .method_userdata = (void *)method,
	    .call_func = call,
	    .ptrcall_func = pointer_call,
	    .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT |
	                    (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0) |
	                    (method->is_const ? GDEXTENSION_METHOD_FLAG_CONST : 0),
	    .has_return_value = method->result.type != GD_TYPE(NIL),
	    .return_value_info = &result.info,
	    .argument_count = (uint32_t)argument_count(method),
	    .arguments_info = infos,
	    .arguments_metadata = (GDExtensionClassMethodArgumentMetadata[LIMN_MAX_ARGUMENTS]){0}};
	gd.classdb_register_extension_class_method(limn_library, &owner, &info);

	gd_StringName_destroy(&owner);
	gd_StringName_destroy(&name);
	limn_property_info_destroy(&result);
	for (int i = 0; i < LIMN_MAX_ARGUMENTS; i++)
		limn_property_info_destroy(&arguments[i]);
}
