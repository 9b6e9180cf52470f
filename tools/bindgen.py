#!/usr/bin/env python3
"""Writes api.h and api.c: typed C wrappers for just the engine calls that the sources use.

Usage: bindgen.py EXTENSION_API_JSON OUT_DIR SOURCE...

The sources are scanned for these spellings:
    gd.variant_destroy           a function of gdextension_interface.h
    gd_Node_get_parent(node)     a method of a class, a singleton or a built-in type
    gd_Array_create, _destroy    a built-in type's default constructor and its destructor
    gd_Color_box, _unbox         conversion to and from a Variant of that very type
    GD_Mesh_ARRAY_MAX            a constant; GD_Global_ for those of the global scope
    GD_NAME(changed)             a StringName, made once
    GD_IS(object, Viewport)      a class test

A RefCounted result is borrowed from the object that was asked, except from the methods in
FACTORIES, whose caller owns a reference.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

FACTORIES = {
    "Image_create_empty",
    "RenderingDevice_shader_compile_spirv_from_source",
    "ResourceLoader_load",
}

# Passed by value.
PLAIN = {
    "bool": "bool", "int": "int64_t", "float": "double", "RID": "GdRid",
    "Vector2": "LimnVec2", "Vector2i": "LimnVec2i", "Vector3": "LimnVec3", "Vector3i": "GdVec3i",
    "Vector4": "LimnVec4", "Color": "LimnColor", "AABB": "LimnAabb", "Rect2": "GdRect2",
    "Basis": "GdBasis", "Transform2D": "GdTransform2D", "Transform3D": "LimnTransform",
}  # fmt: skip


class Generator:
    def __init__(self, api: Entry) -> None:
        self.classes = {entry["name"]: entry for entry in api["classes"]}
        self.builtins = {entry["name"]: entry for entry in api["builtin_classes"]}
        self.singletons = {entry["name"] for entry in api["singletons"]}
        self.classes["Global"] = {"enums": api["global_enums"]}
        self.header: list[str] = []
        self.source: list[str] = []
        self.methods: list[str] = []  # rows of the table in SOURCE
        self.texts = ""

    def text(self, name: str) -> int:
        """Where `name` is among the texts. A pointer would cost the library a relocation."""
        if f" {name} " not in " " + self.texts:
            self.texts += name + " "
        return (" " + self.texts).index(f" {name} ")

    def row(self, owner: object, method: Entry) -> int:
        self.methods.append(f"{{{method['hash']}U, {owner}, {self.text(method['name'])}}},")
        return len(self.methods) - 1

    def c_type(self, name: str) -> str:
        if name.startswith(("enum::", "bitfield::")):
            return "int64_t"
        if name.startswith("typedarray::"):
            return "GdArray"
        if name in self.classes:
            return "GdObject *"
        return PLAIN.get(name) or "Gd" + re.sub(r"Packed\w+", "Packed", name)

    def parameter(self, type_name: str, name: str) -> tuple[str, str]:
        """Returns the declaration, and the pointer that the engine is given."""
        c_type = self.c_type(type_name)
        if c_type in PLAIN.values() or c_type == "GdObject *":
            return f"{c_type} {name}", f"&{name}"
        return f"const {c_type} *{name}", name

    def define(self, returns: str, name: str, parameters: list[str], body: list[str]) -> None:
        signature = f"{returns} gd_{name}({', '.join(parameters) or 'void'})"
        self.header.append(signature + ";")
        self.source.append("\n\t".join([signature + " {", *body]) + "\n}")

    def method(self, owner: str, name: str) -> None:
        entry = self.classes.get(owner) or self.builtins[owner]
        method = next((m for m in entry.get("methods", []) if m["name"] == name), None)
        if method is None:
            sys.exit(f"bindgen: {owner} has no method {name}")
        result = method.get("return_value", {}).get("type") or method.get("return_type")
        pairs = [self.parameter(a["type"], "p_" + a["name"]) for a in method.get("arguments", [])]
        parameters = [declaration for declaration, _ in pairs]
        pointers = ", ".join(pointer for _, pointer in pairs)
        body = [f"const void *arguments[] = {{{pointers}}};" if pairs else "const void **arguments = NULL;"]
        if result:
            body.append(f"{self.c_type(result)} result = {{0}};")
        out = "&result" if result else "NULL"
        if owner in self.builtins:
            parameters.insert(0, f"{'const ' * method['is_const']}{self.c_type(owner)} *self")
            row = self.row(variant_type(owner), method)
            body.append(f"call_builtin((void *)self, arguments, {out}, {len(pairs)}, {row});")
        elif owner in self.singletons and not method["is_static"]:
            body.append(f"call_singleton({self.row(self.text(owner), method)}, arguments, {out});")
        else:
            if not method["is_static"]:
                parameters.insert(0, "GdObject *self")
            row, receiver = self.row(self.text(owner), method), "NULL" if method["is_static"] else "self"
            body.append(f"call_method({row}, {receiver}, arguments, {out});")
        if self.classes.get(result, {}).get("is_refcounted") and f"{owner}_{name}" not in FACTORIES:
            body.append("if (result) gd_RefCounted_unreference(result);")
        if result:
            body.append("return result;")
        self.define(self.c_type(result) if result else "void", f"{owner}_{name}", parameters, body)

    def special(self, owner: str, verb: str) -> None:
        c_type, kind = self.c_type(owner), variant_type(owner)
        declaration, pointer = self.parameter(owner, "value")
        returns, parameters, typedef, lookup, arguments = {
            "create": (c_type, [], "PtrConstructor",
                       f"variant_get_ptr_constructor({kind}, 0)", "&result, NULL"),
            "destroy": ("void", [f"{c_type} *self"], "PtrDestructor",
                        f"variant_get_ptr_destructor({kind})", "self"),
            "box": ("GdVariant", [declaration], "VariantFromTypeConstructorFunc",
                    f"get_variant_from_type_constructor({kind})", f"&result, (void *){pointer}"),
            "unbox": (c_type, ["const GdVariant *variant"], "TypeFromVariantConstructorFunc",
                      f"get_variant_to_type_constructor({kind})", "&result, (void *)variant"),
        }[verb]  # fmt: skip
        body = [f"static GDExtension{typedef} call;", f"if (!call) call = gd.{lookup};"]
        body.append(f"call({arguments});")
        if returns != "void":
            body = [f"{returns} result = {{0}};", *body, "return result;"]
        self.define(returns, f"{owner}_{verb}", parameters, body)

    def check_sizes(self, api: Entry) -> None:
        """Has each platform's compiler compare engine/types.h with the engine's own sizes."""
        sizes = {
            entry["build_configuration"]: {row["name"]: row["size"] for row in entry["sizes"]}
            for entry in api["builtin_class_sizes"]
        }
        for name, wide in sizes["float_64"].items():
            c_type, size = self.c_type(name), f"sizeof(void *) == 8 ? {wide} : {sizes['float_32'][name]}"
            if name in PLAIN or any(f"{c_type} " in line for line in self.header):
                self.source.append(f'_Static_assert(sizeof({c_type}) == ({size}), "{name}");')

    def constant(self, owner: str, name: str) -> None:
        entry = self.classes[owner]
        values = entry.get("constants", []) + [v for e in entry.get("enums", []) for v in e["values"]]
        value = next((v["value"] for v in values if v["name"] == name), None)
        if value is None:
            sys.exit(f"bindgen: {owner} has no constant {name}")
        self.header.append(f"#define GD_{owner}_{name} ({value})")


def variant_type(name: str) -> str:
    return "GDEXTENSION_VARIANT_TYPE_" + re.sub(r"(?<=[a-z])(?=[A-Z])|(?=Array$)\B", "_", name).upper()


HEADER = """/* Generated by tools/bindgen.py. */
#pragma once
#include "engine/types.h"
extern struct GdInterface {{ {functions} }} gd;
enum {{ {names}
	GD_NAME_COUNT }};
extern GdStringName gd_names[GD_NAME_COUNT];
extern struct GdTags {{ {tags} }} gd_tags;
#define GD_NAME(name) ((const GdStringName *)&gd_names[GD_NAME_##name])
#define GD_IS(object, Class) (gd.object_cast_to(object, gd_tags.Class) != NULL)
bool gd_load(GDExtensionInterfaceGetProcAddress find);
void gd_start(void);
void gd_stop(void);
{wrappers}
"""

SOURCE = """/* Generated by tools/bindgen.py. */
#include "engine/engine.h"
struct GdInterface gd;
GdStringName gd_names[GD_NAME_COUNT];
struct GdTags gd_tags;

static const char texts[] = "{texts}";
static const struct {{
	uint32_t hash;
	uint16_t owner, name; /* places in `texts`; a built-in type is its own number */
}} methods[] = {{
{methods}
}};
/* Found on first use: a build may lack whole classes, such as GridMap. */
static struct {{
	union {{
		GDExtensionMethodBindPtr bind;
		GDExtensionPtrBuiltInMethod builtin;
	}};
	GdObject *singleton;
}} found[LIMN_COUNT_OF(methods)];

/* Inlined, these would be copied to every call of every wrapper. */
#define SHARED __attribute__((noinline)) static

SHARED __attribute__((cold)) void find_method(int row) {{
	GdStringName owner = limn_name(texts + methods[row].owner), name = limn_name(texts + methods[row].name);
	found[row].bind = gd.classdb_get_method_bind(&owner, &name, methods[row].hash);
	gd_StringName_destroy(&owner);
	gd_StringName_destroy(&name);
}}
SHARED void call_method(int row, GdObject *self, const void **arguments, void *result) {{
	if (!found[row].bind) find_method(row);
	gd.object_method_bind_ptrcall(found[row].bind, self, arguments, result);
}}
SHARED void call_singleton(int row, const void **arguments, void *result) {{
	if (!found[row].singleton) found[row].singleton = limn_singleton(texts + methods[row].owner);
	call_method(row, found[row].singleton, arguments, result);
}}
SHARED __attribute__((cold)) void find_builtin(int row) {{
	GdStringName name = limn_name(texts + methods[row].name);
	found[row].builtin = gd.variant_get_ptr_builtin_method(methods[row].owner, &name, methods[row].hash);
	gd_StringName_destroy(&name);
}}
SHARED void call_builtin(void *self, const void **arguments, void *result, int count, int row) {{
	if (!found[row].builtin) find_builtin(row);
	found[row].builtin(self, arguments, result, count);
}}

bool gd_load(GDExtensionInterfaceGetProcAddress find) {{
{load}
	return true;
}}
void gd_start(void) {{
	static const uint16_t places[] = {{{names}}};
	for (int i = 0; i < LIMN_COUNT_OF(places); i++) gd_names[i] = limn_name(texts + places[i]);
{tags}
}}
void gd_stop(void) {{
	for (int i = 0; i < LIMN_COUNT_OF(gd_names); i++) gd_StringName_destroy(&gd_names[i]);
}}
{wrappers}
"""


def main(api_path: str, out_dir: str, *sources: str) -> None:
    api = json.loads(Path(api_path).read_text(encoding="utf-8"))
    generator = Generator(api)
    text = SOURCE + "".join(Path(path).read_text(encoding="utf-8") for path in sources)

    def used(pattern: str) -> list[Any]:
        return sorted(set(re.findall(pattern, text)))

    for owner, name in used(r"\bgd_([A-Z][A-Za-z0-9]*|bool|int|float)_(\w+)"):
        if name in ("create", "destroy", "box", "unbox"):
            generator.special(owner, name)
        else:
            generator.method(owner, name)
    for owner, name in used(r"\bGD_([A-Z][a-z][A-Za-z0-9]*)_(\w+)"):
        generator.constant(owner, name)
    generator.check_sizes(api)
    tags = used(r"\bGD_IS\(.*?,\s*([A-Z]\w+)\)")
    names = sorted({*used(r"\bGD_NAME\((\w+)\)"), *tags})
    text += "gd.object_cast_to gd.classdb_get_class_tag " + "".join(generator.source)
    interface = Path(api_path).with_name("gdextension_interface.h").read_text(encoding="utf-8")
    typedefs = dict(re.findall(r"@name (\w+).*?\(\*(GDExtensions?Interface\w+)\)", interface, re.S))
    functions = {name: typedefs[name] for name in used(r"\bgd\.(\w+)")}

    header = HEADER.format(
        functions="".join(f"\n\t{typedef} {name};" for name, typedef in functions.items()),
        names="".join(f"\n\tGD_NAME_{name}," for name in names),
        tags="".join(f"\n\tvoid *{name};" for name in tags),
        wrappers="\n".join(generator.header),
    )
    source = SOURCE.format(
        load="\n".join(
            f'\tif (!(gd.{name} = ({typedef})(void (*)(void))find("{name}"))) return false;'
            for name, typedef in functions.items()
        ),
        names=", ".join(str(generator.text(name)) for name in names),
        tags="\n".join(f"\tgd_tags.{name} = gd.classdb_get_class_tag(GD_NAME({name}));" for name in tags),
        methods="\n".join(generator.methods),
        texts=generator.texts.replace(" ", "\\0"),
        wrappers="\n".join(generator.source),
    )
    for path, content in (Path(out_dir, "api.h"), header), (Path(out_dir, "api.c"), source):
        if not path.exists() or path.read_text() != content:  # spares a full rebuild
            path.write_text(content)


if __name__ == "__main__":
    main(*sys.argv[1:])
