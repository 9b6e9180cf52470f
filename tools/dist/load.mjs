// Instantiates the side module that its argument names, and calls the entry point as Godot does.
import assert from "node:assert";
import { readFileSync } from "node:fs";

const path = process.argv[2];
const module = new WebAssembly.Module(readFileSync(path));
const shared = path.includes(".threads.");
const memory = new WebAssembly.Memory({ initial: 64, maximum: 64, shared });
const table = new WebAssembly.Table({ initial: 4096, element: "anyfunc" });
const global = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);

const RESULT = 16, FIND = 1, SCENE_LEVEL = 2; // an address, a table slot and an engine constant
const env = {
	memory,
	__indirect_function_table: table,
	__memory_base: global(1024, false),
	__table_base: global(FIND + 1, false),
	__stack_pointer: global(memory.buffer.byteLength, true),
};
const imports = { env, "GOT.mem": {}, "GOT.func": {} };
for (const { module: from, name, kind } of WebAssembly.Module.imports(module))
	imports[from][name] ??= kind === "global" ? global(0, true) : () => assert.fail(`called ${name}`);

// A table takes only wasm functions. This module imports e.f, (i32) -> i32, and exports it as f.
const wrapper = Buffer.from("0061736d01000000" + "01060160017f017f" + "020701016501660000" + "07050101660000", "hex");
const asked = [];
function find(address) {
	const bytes = new Uint8Array(memory.buffer, address);
	return asked.push(String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0))));
}
table.set(FIND, new WebAssembly.Instance(new WebAssembly.Module(wrapper), { e: { f: find } }).exports.f);

const { exports } = new WebAssembly.Instance(module, imports);
exports.__wasm_apply_data_relocs?.();
exports.__wasm_call_ctors?.();
assert.equal(exports.limn_init(FIND, 0, RESULT), 1);
assert(asked.includes("variant_destroy"));
const [level, userdata, initialize] = new Uint32Array(memory.buffer, RESULT, 3);
assert.equal(level, SCENE_LEVEL);
table.get(initialize)(userdata, 0); // the core level, at which it does nothing
