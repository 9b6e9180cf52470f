/* Registers a class from a table of its properties, and stores their values. */
#pragma once

#include "engine/engine.h"

typedef struct LimnProperty {
	const char *name;
	GDExtensionVariantType type;
	uint32_t hint;
	const char *hint_string;  /* for an object, its class */
	double initial[4];        /* the default's components; other types start empty */
	double limits[2];         /* for a float: the least and the most that is drawn with */
	const char *group;        /* the inspector group that starts here */
	const char *group_prefix; /* if all its members have one: left out of their labels */
	/* For an enum: its name, then its constants in order, then NULL. */
	const char *const *constants;
} LimnProperty;

typedef struct LimnClass LimnClass;
typedef struct LimnMethod LimnMethod;

/* The first member of each class's own struct. */
typedef struct LimnInstance {
	GdObject *object;
	const LimnClass *type;
	GdVariant *values; /* one per property, always of that property's type, or a null object */
	uint64_t reported; /* a bit for each property that was warned about */
	uint64_t accessed; /* and for each that was ever set or got */
} LimnInstance;

struct LimnClass {
	const char *name, *parent;
	bool internal; /* left out of the editor's lists and of the reference */
	size_t instance_size;
	const LimnProperty *properties;
	int property_count;
	const LimnMethod *methods;
	int method_count;
	LimnMethod *accessors; /* room for two for each property; registration fills it */
	/* Each may be NULL. All but `notified` can run on any thread that owns the object. */
	void (*created)(LimnInstance *instance);
	void (*changed)(LimnInstance *instance, int property);
	void (*notified)(LimnInstance *instance, int what);
	void (*destroyed)(LimnInstance *instance);
	bool (*shows)(const LimnInstance *instance, int property); /* in the inspector */
};

/* Adds to a node's configuration warnings. NULL outside the editor. */
extern void (*limn_class_warnings)(LimnInstance *instance, GdPacked *out_strings);

/* The caller destroys it. */
GdVariant limn_property_initial(const LimnProperty *property);

void limn_class_register(const LimnClass *type);
void limn_class_unregister(const LimnClass *type);

/* NULL unless `object` is of that class. */
LimnInstance *limn_class_instance(const LimnClass *type, GdObject *object);
