/* The generated wrappers, and the few conveniences that go with them. */
#pragma once

#include "api.h"
#include "core/array.h"

#include <string.h>

extern GDExtensionClassLibraryPtr limn_library;

/* The caller destroys each of these. */
GdStringName limn_name(const char *utf8);
GdString limn_string(const char *utf8);
GdString limn_string_joined(const char *first_utf8, const char *second_utf8);
GdPacked limn_packed_bytes(const void *bytes, size_t size);

/* Fills `out` with what the build deflated. */
void limn_inflate(void *out, size_t size, const void *deflated, size_t deflated_size);

/* Whether `string` is that text. Destroys it. */
bool limn_string_is(GdString string, const char *utf8);

/* The caller frees the result, which is NULL if memory ran out. */
char *limn_utf8(const GdString *string);

GdObject *limn_singleton(const char *name);

/* A new object of an engine class. One that is RefCounted holds a reference for the caller. */
GdObject *limn_object_create(const GdStringName *class_name);
/* Gives up a reference to a RefCounted. Safe on NULL. */
void limn_object_release(GdObject *object);

static inline GdId limn_id(GdObject *object) {
	return object ? gd.object_get_instance_id(object) : 0;
}

/* NULL once the object was freed. */
static inline GdObject *limn_object(GdId id) {
	return id ? gd.object_get_instance_from_id(id) : NULL;
}

/* Borrowed from the Variant; NULL if that holds no live object. */
GdObject *limn_variant_object(const GdVariant *variant);
/* Converts as GDScript's constructors do. Returns false, with a null Variant, where they fail. */
bool limn_variant_convert(GdVariant *out, const GdVariant *value, GDExtensionVariantType type);

/* The caller destroys these. Each is null where there is no such entry or method.
 * argument: the only one, or NULL for none. */
GdVariant limn_variant_entry(const GdVariant *dictionary, const GdStringName *key);
GdVariant limn_variant_call(GdVariant *self, const GdStringName *method, const GdVariant *argument);

/* An entry that is an int. */
int64_t limn_variant_int_entry(const GdVariant *dictionary, const GdStringName *key);

/* Borrowed from the Variant, which must be of that type. */
void *limn_variant_contents(GdVariant *variant, GDExtensionVariantType type);
/* As str() would, cut to fit. */
void limn_variant_describe(char *out_text, size_t size, const GdVariant *variant);

/* The node that `path` leads to from `origin`. NULL if there is none, or that is no path. */
GdObject *limn_node_at(GdObject *origin, const GdVariant *path);

/* Borrowed from the array. */
static inline GdVariant *limn_array_at(const GdArray *array, int64_t index) {
	return gd.array_operator_index_const(array, index);
}

/* Appends `value` and destroys it. */
void limn_array_add(GdArray *array, GdVariant value);

/* A Callable that runs a C function. Two are equal if they have the same function and data. */
GdCallable limn_callable(GDExtensionCallableCustomCall function, void *data);

/* Declares a function for limn_callable, whose body sees `data` and `arguments`. */
#define LIMN_CALLBACK(name)                                                                        \
	static void name##_body(void *data, const GdVariant *const *arguments);                        \
	static void name(void *data, const GDExtensionConstVariantPtr *arguments,                      \
	                 GDExtensionInt count, GDExtensionVariantPtr result,                           \
	                 GDExtensionCallError *error) {                                                \
		(void)count, (void)result;                                                                 \
		error->error = GDEXTENSION_CALL_OK;                                                        \
		name##_body(data, (const GdVariant *const *)arguments);                                    \
	}                                                                                              \
	static void name##_body(__attribute__((unused)) void *data,                                    \
	                        __attribute__((unused)) const GdVariant *const *arguments)

/* Connects or disconnects. Does nothing if `object` is NULL. */
void limn_listen(bool on, GdObject *object, const GdStringName *signal,
                 GDExtensionCallableCustomCall function, void *data);

/* Those of get_incoming_connections whose signal has that name. The caller destroys the array. */
GdArray limn_connections_to(GdObject *object, const GdStringName *signal);

/* At once if this is the render thread, as it is by default; otherwise in the server's order. */
void limn_on_render_thread(GDExtensionCallableCustomCall function, void *data);

/* Frees a RenderingServer resource, if there is one, and zeroes its handle. */
void limn_rid_destroy(GdRid *rid);

/* Prints a warning that starts with the path of `subject`: a node, a resource or NULL. */
__attribute__((format(printf, 2, 3))) void limn_warn(GdObject *subject, const char *format, ...);

/* Stores `value` in `field` and tells whether their bytes differed. For types without padding. */
#define LIMN_CHANGED(field, value)                                                                 \
	limn_store_if_changed(&(field), (__typeof__(field)[]){value}, sizeof(field))

static inline bool limn_bytes_differ(const void *a, const void *b, size_t size) {
	return memcmp(a, b, size) != 0;
}

static inline bool limn_store_if_changed(void *field, const void *value, size_t size) {
	if (!limn_bytes_differ(field, value, size))
		return false;
	memcpy(field, value, size);
	return true;
}
