#include "engine/engine.h"

#include <stdarg.h>
#include <stdio.h>

GDExtensionClassLibraryPtr limn_library;

GdStringName limn_name(const char *utf8) {
	GdStringName name;
	gd.string_name_new_with_utf8_chars(&name, utf8);
	return name;
}

GdString limn_string(const char *utf8) {
	GdString string;
	gd.string_new_with_utf8_chars(&string, utf8);
	return string;
}

GdString limn_string_joined(const char *first_utf8, const char *second_utf8) {
	GdString string = limn_string(first_utf8), second = limn_string(second_utf8);
	gd.string_operator_plus_eq_string(&string, &second);
	gd_String_destroy(&second);
	return string;
}

bool limn_string_is(GdString string, const char *utf8) {
	GdString other = limn_string(utf8);
	bool equal = gd_String_casecmp_to(&string, &other) == 0;
	gd_String_destroy(&other);
	gd_String_destroy(&string);
	return equal;
}

GdPacked limn_packed_bytes(const void *bytes, size_t size) {
	GdPacked packed = {0};
	if (size && gd_PackedByteArray_resize(&packed, (int64_t)size) == GD_Global_OK)
		memcpy(gd.packed_byte_array_operator_index(&packed, 0), bytes, size);
	return packed;
}

void limn_inflate(void *out, size_t size, const void *deflated, size_t deflated_size) {
	GdPacked packed = limn_packed_bytes(deflated, deflated_size);
	GdPacked plain =
	    gd_PackedByteArray_decompress(&packed, (int64_t)size, GD_FileAccess_COMPRESSION_DEFLATE);
	if (gd_PackedByteArray_size(&plain) == (int64_t)size)
		memcpy(out, gd.packed_byte_array_operator_index(&plain, 0), size);
	gd_PackedByteArray_destroy(&plain);
	gd_PackedByteArray_destroy(&packed);
}

char *limn_utf8(const GdString *string) {
	GDExtensionInt length = gd.string_to_utf8_chars(string, NULL, 0);
	char *text = limn_calloc((size_t)length + 1, 1);
	if (text)
		gd.string_to_utf8_chars(string, text, length);
	return text;
}

GdObject *limn_singleton(const char *name) {
	GdStringName key = limn_name(name);
	GdObject *singleton = gd.global_get_singleton(&key);
	gd_StringName_destroy(&key);
	return singleton;
}

GdObject *limn_object_create(const GdStringName *class_name) {
	GdObject *object = gd.classdb_construct_object2(class_name);
	gd_Object_notification(object, GD_Object_NOTIFICATION_POSTINITIALIZE, false);
	if (GD_IS(object, RefCounted))
		gd_RefCounted_init_ref(object);
	return object;
}

void limn_object_release(GdObject *object) {
	if (object && gd_RefCounted_unreference(object))
		gd.object_destroy(object);
}

GdObject *limn_variant_object(const GdVariant *variant) {
	return limn_object(gd.variant_get_object_instance_id(variant));
}

bool limn_variant_convert(GdVariant *out, const GdVariant *value, GDExtensionVariantType type) {
	GDExtensionCallError error = {0};
	gd.variant_construct(type, out, (GDExtensionConstVariantPtr[]){value}, 1, &error);
	return error.error == GDEXTENSION_CALL_OK;
}

GdVariant limn_variant_entry(const GdVariant *dictionary, const GdStringName *key) {
	GdVariant boxed = gd_StringName_box(key), value;
	gd.variant_get(dictionary, &boxed, &value, &(GDExtensionBool){0});
	gd.variant_destroy(&boxed);
	return value;
}

int64_t limn_variant_int_entry(const GdVariant *dictionary, const GdStringName *key) {
	GdVariant value = limn_variant_entry(dictionary, key);
	return gd_int_unbox(&value);
}

GdVariant limn_variant_call(GdVariant *self, const GdStringName *method,
                            const GdVariant *argument) {
	GdVariant result;
	gd.variant_call(self, method, (GDExtensionConstVariantPtr[]){argument}, argument != NULL,
	                &result, &(GDExtensionCallError){0});
	return result;
}

void *limn_variant_contents(GdVariant *variant, GDExtensionVariantType type) {
	static GDExtensionVariantGetInternalPtrFunc getters[GD_TYPE(VARIANT_MAX)];
	if (!getters[type])
		getters[type] = gd.variant_get_ptr_internal_getter(type);
	return getters[type](variant);
}

void limn_variant_describe(char *out_text, size_t size, const GdVariant *variant) {
	GdString text = {0};
	gd.variant_stringify(variant, &text);
	size_t length = (size_t)gd.string_to_utf8_chars(&text, out_text, (GDExtensionInt)size);
	if (length >= size) /* half a character would make the engine complain of the message */
		for (length = size - 1; length && (out_text[length] & 0xC0) == 0x80;)
			length--;
	out_text[length] = '\0';
	gd_String_destroy(&text);
}

GdObject *limn_node_at(GdObject *origin, const GdVariant *path) {
	GdVariant converted = {0};
	GdObject *node = NULL;
	if (limn_variant_convert(&converted, path, GD_TYPE(NODE_PATH)))
		node =
		    gd_Node_get_node_or_null(origin, limn_variant_contents(&converted, GD_TYPE(NODE_PATH)));
	gd.variant_destroy(&converted);
	return node;
}

void limn_array_add(GdArray *array, GdVariant value) {
	gd_Array_push_back(array, &value);
	gd.variant_destroy(&value);
}

GdCallable limn_callable(GDExtensionCallableCustomCall function, void *data) {
	GdCallable callable;
	GDExtensionCallableCustomInfo2 info = {
	    .callable_userdata = data, .token = limn_library, .call_func = function};
	gd.callable_custom_create2(&callable, &info);
	return callable;
}

void limn_listen(bool on, GdObject *object, const GdStringName *signal,
                 GDExtensionCallableCustomCall function, void *data) {
	if (!object)
		return;
	GdCallable callable = limn_callable(function, data);
	if (on)
		gd_Object_connect(object, signal, &callable, 0);
	else
		gd_Object_disconnect(object, signal, &callable);
	gd_Callable_destroy(&callable);
}

GdArray limn_connections_to(GdObject *object, const GdStringName *signal) {
	GdArray connections = gd_Object_get_incoming_connections(object);
	for (int64_t i = gd_Array_size(&connections) - 1; i >= 0; i--) {
		GdVariant source = limn_variant_entry(limn_array_at(&connections, i), GD_NAME(signal));
		GdVariant name = limn_variant_call(&source, GD_NAME(get_name), NULL);
		if (memcmp(limn_variant_contents(&name, GD_TYPE(STRING_NAME)), signal, sizeof *signal) != 0)
			gd_Array_remove_at(&connections, i);
		gd.variant_destroy(&name);
		gd.variant_destroy(&source);
	}
	return connections;
}

void limn_on_render_thread(GDExtensionCallableCustomCall function, void *data) {
	GdCallable callable = limn_callable(function, data);
	gd_RenderingServer_call_on_render_thread(&callable);
	gd_Callable_destroy(&callable);
}

void limn_rid_destroy(GdRid *rid) {
	if (rid->id)
		gd_RenderingServer_free_rid(*rid);
	*rid = GD_NO_RID;
}

static GdVariant path_of(GdObject *subject) {
	GdVariant boxed;
	if (subject && GD_IS(subject, Node) && gd_Node_is_inside_tree(subject)) {
		GdNodePath path = gd_Node_get_path(subject);
		boxed = gd_NodePath_box(&path);
		gd_NodePath_destroy(&path);
	} else {
		GdString path =
		    subject && GD_IS(subject, Resource) ? gd_Resource_get_path(subject) : (GdString){0};
		boxed = gd_String_box(&path);
		gd_String_destroy(&path);
	}
	return boxed;
}

void limn_warn(GdObject *subject, const char *format, ...) {
	char path[256], cause[512], message[800];
	GdVariant boxed = path_of(subject);
	limn_variant_describe(path, sizeof path, &boxed);
	gd.variant_destroy(&boxed);

	va_list arguments;
	va_start(arguments, format);
	(void)vsnprintf(cause, sizeof cause, format, arguments);
	va_end(arguments);
	(void)snprintf(message, sizeof message, "Limn: %s%s%s", path, *path ? ": " : "", cause);
	gd.print_warning(message, "limn", "limn", 0, true);
}
