# make        builds addons/limn
# make demo   runs the demo; MODEL=file.glb adds a model
# make test   runs all tests; ONLY=text selects some
# make soak, sanitize, validate and fuzz run the slow checks
# make bench  prints the added cost per frame; ARGS="..." goes to the benchmark
# make pictures renders docs/images
# make dist   writes dist/limn-VERSION.zip, for every platform; make dist-check tests it

CFLAGS ?= -O2 -flto=auto
FLAGS := -std=gnu11 -fno-math-errno -Isrc -Ibuild/gen -Wall -Wextra -Werror
SANITIZE := -g -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

ifeq ($(shell uname -s),Darwin)
LIBRARY := addons/limn/bin/liblimn.macos.dylib
else
LIBRARY := addons/limn/bin/liblimn.linux.$(subst aarch64,arm64,$(shell uname -m)).so
endif

SOURCES := $(wildcard src/*.c src/*/*.c)
HEADERS := $(wildcard src/*/*.h)
SHADERS := $(wildcard src/shaders/*.gdshader src/shaders/*.glsl)
INCLUDES := $(wildcard src/shaders/*.gdshaderinc addons/limn/shaders/*.gdshaderinc)
REFERENCE := $(wildcard src/editor/reference/*.xml)
OBJECTS := $(patsubst %.c,build/obj/%.o,$(SOURCES) build/gen/api.c build/gen/shaders.c)
NOTICES := addons/limn/LICENSE addons/limn/VERSION
TEST_PROGRAMS := build/core_tests build/native/embree.so

.PHONY: all demo pictures test bench clean setup
.DELETE_ON_ERROR:

all: $(LIBRARY) $(NOTICES) addons/limn/csharp/Limn.cs

demo: all
	@demo/run "$$MODEL"

pictures: all
	@demo/run --pictures

test: all $(TEST_PROGRAMS)
	@tests/run $(ONLY)

bench: all
	@bench/run $(ARGS)

clean:
	rm -rf build dist addons/limn/bin addons/limn/csharp $(NOTICES)

setup:
	@tools/setup

$(NOTICES): addons/limn/%: %
	@cp $< $@

# Renamed into place, so that an open editor never loads half a library.
$(LIBRARY): $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared $^ -lm -o build/library
	@mv build/library $@

build/obj/%.o: %.c | build/gen/bound build/gen/shaders.c build/gen/reference.h
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(FLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

build/gen/extension_api.json: | setup
	@mkdir -p $(@D) && touch build/.gdignore
	godot=$$(tools/find-godot) && cd $(@D) && \
	    "$$godot" --headless --quiet --dump-extension-api --dump-gdextension-interface

# The generator leaves unchanged files alone, so a stamp records that it ran.
build/gen/bound: tools/bindgen.py build/gen/extension_api.json $(SOURCES) $(HEADERS)
	@python3 tools/bindgen.py build/gen/extension_api.json $(@D) $(SOURCES) $(HEADERS)
	@touch $@
build/gen/api.c build/gen/api.h: build/gen/bound ;

build/gen/shaders.c: tools/embed_shaders.py $(SHADERS) $(INCLUDES) src/core/layout.h \
                     | build/gen/extension_api.json
	@python3 tools/embed_shaders.py $(@D) $(SHADERS)
build/gen/shaders.h: build/gen/shaders.c ;

build/gen/reference.h: tools/embed_reference.py $(REFERENCE) | build/gen/extension_api.json
	@python3 tools/embed_reference.py $@ $(REFERENCE)

build/gen/classes.json: tools/describe_classes.gd $(LIBRARY)
	@godot=$$(tools/find-godot) && cd $(@D) && "$$godot" --headless --no-header \
	    --script "$(CURDIR)/$<" -- "$(CURDIR)/addons/limn/limn.gdextension" $(@F)

addons/limn/csharp/Limn.cs: tools/csharp_wrappers.py build/gen/classes.json $(REFERENCE)
	@python3 tools/csharp_wrappers.py build/gen/classes.json src/editor/reference $@

build/core_tests: $(wildcard tests/core/*.[ch] src/core/*.[ch]) | setup
	@mkdir -p build && touch build/.gdignore
	$(CC) $(FLAGS) $(SANITIZE) $(filter %.c,$^) -lm -o $@

build/native/%.so: tests/native/%.c | setup
	@mkdir -p $(@D) && touch build/.gdignore
	$(CC) $(FLAGS) -shared -fPIC $< -o $@

include tests/checks.mk
include tools/dist/rules.mk
-include $(OBJECTS:.o=.d)
