"""Programs that grow in one respect. The text of each is proportional to its size, `n`.

Where the language allows, the size is one that takes about 5 MB to compile to SPIR-V. Less would be
lost in the megabyte that an empty program frees and a larger one uses again.
"""

from typing import Callable, NamedTuple

# A program's text, or that of each of its units.
Generator = Callable[[int], str | list[str]]


class Shape(NamedTuple):
    name: str
    language: str
    size: int
    generate: Generator
    flags: tuple[str, ...] = ()
    draws: bool = False  # It has render stages, so OpenCL C cannot be a target.


SHAPES: list[Shape] = []


def shape(size: int, *flags: str, draws: bool = False) -> Callable[[Generator], Generator]:
    """Registers a generator, whose name starts with its language."""
    def register(generate: Generator) -> Generator:
        name = generate.__name__
        SHAPES.append(Shape(name, name.split("_")[0], size, generate, flags, draws))
        return generate
    return register


def each(n: int, text: str, separator: str = "\n") -> str:
    """Repeats the text, with $i counting from 0 and $j one ahead of it."""
    return separator.join(text.replace("$i", str(i)).replace("$j", str(i + 1)) for i in range(n))


def numbered(n: int, text: str) -> str:
    """Repeats the text with $n counting, for shapes that the language keeps too small to time."""
    return "\n".join(text.replace("$n", str(i)) for i in range(n))


# WGSL. The barrier makes the uniformity analysis run.

def wgsl_entry(name: str, body: str) -> str:
    return (f"@compute @workgroup_size(1) fn {name}() {{\nvar x = data[0];\n{body}\n"
            "data[0] = x;\nworkgroupBarrier();\n}\n")


BUFFER = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n"


def wgsl(body: str, declarations: str = "") -> str:
    return BUFFER + declarations + "\n" + wgsl_entry("main", body)


@shape(3000)
def wgsl_statements(n: int) -> str:
    return wgsl(each(n, "x = x * $ju + data[x];"))


@shape(6000)
def wgsl_lets(n: int) -> str:
    return wgsl("let a0 = x;\n" + each(n, "let a$j = a$i / x + 1u;") + f"x = a{n};")


@shape(2000)
def wgsl_branches(n: int) -> str:
    return wgsl(each(n, "var v$i = x; if x > $iu { v$i++; } else { x += v$i; }"))


@shape(2000)
def wgsl_loops(n: int) -> str:
    return wgsl(each(n, "for (var i = 0u; i < x; i++) { data[i] += $iu; }"))


@shape(2000)
def wgsl_breaks(n: int) -> str:
    jumps = each(n, "v$i += x; if v$i == 7u { break; } if x == $iu { continue; }")
    return wgsl(each(n, "var v$i = x;") + f"loop {{ {jumps} continuing {{ x++; }} }}")


@shape(1500)
def wgsl_cases(n: int) -> str:
    cases = each(n, "case $iu { v$i = x; x += data[v$i]; }")
    return wgsl(each(n, "var v$i = x;") + f"switch x {{ {cases} default {{}} }}")


@shape(1500)
def wgsl_functions(n: int) -> str:
    return wgsl(each(n, "x = f$i(x);"), each(n, "fn f$i(a: u32) -> u32 { return a + data[a]; }"))


def wgsl_chain(n: int) -> str:
    return ("fn f0(p: ptr<function, u32>) { *p += data[*p]; }\n"
            + each(n, "fn f$j(p: ptr<function, u32>) { f$i(p); *p += 1u; }"))


@shape(2000)
def wgsl_call_depth(n: int) -> str:
    return wgsl(f"f{n}(&x);", wgsl_chain(n))


@shape(800)
def wgsl_entry_points(n: int) -> str:
    return (BUFFER + each(n, "var<workgroup> w$i: array<u32, 4>; override o$i = $iu;")
            + each(n, wgsl_entry("main$i", "w$i[x] = o$i; x = w$i[1];")))


@shape(1200, draws=True)
def wgsl_render_entry_points(n: int) -> str:
    return each(n, "@group(0) @binding($i) var<uniform> u$i: vec4f;\n"
                   "@vertex fn v$i(@location(0) a: vec4f) -> @builtin(position) vec4f {"
                   " return a * u$i; }")


@shape(800)
def wgsl_entry_points_on_one_chain(n: int) -> str:
    return BUFFER + wgsl_chain(n) + each(n, wgsl_entry("main$i", f"f{n}(&x);"))


@shape(2000)
def wgsl_globals(n: int) -> str:
    return wgsl(each(n, "add(&g$i, x); x += g$i;"),
                "fn add(p: ptr<private, u32>, a: u32) { *p += a; }\n"
                + each(n, "var<private> g$i = $iu;"))


@shape(1500)
def wgsl_workgroup_variables(n: int) -> str:
    return wgsl(each(n, "x += w$i[x];"), each(n, "var<workgroup> w$i: array<u32, 2>;"))


@shape(8000)
def wgsl_constants(n: int) -> str:
    return wgsl("x += c0;", each(n, "const c$i = c$j + 1u;") + f"const c{n} = 0u;")


@shape(3000)
def wgsl_overrides(n: int) -> str:
    return wgsl(each(n, "x += o$j;"), "override o0 = 1u;" + each(n, "override o$j = o$i + 1u;"))


@shape(6000)
def wgsl_array_elements(n: int) -> str:
    return wgsl("x = table[x];", f"const table = array({each(n, '$iu', ',')});")


@shape(1500)
def wgsl_members(n: int) -> str:
    return wgsl("var copy = s;" + each(n, "copy.m$i.x += x;") + "s = copy;",
                f"struct S {{ {each(n, 'm$i: vec3u,')} }}\n"
                "@group(0) @binding(1) var<storage, read_write> s: S;")


@shape(2000)
def wgsl_structs(n: int) -> str:
    return wgsl(each(n, "var s$i = S$i(x, array(x, x)); x += s$i.b[x];"),
                each(n, "struct S$i { a: u32, b: array<u32, 2> }"))


@shape(25)
def wgsl_pointer_parameters(n: int) -> str:
    function = (f"fn f$n({each(n, 'p$i: ptr<function, u32>,')}) {{\n"
                f"var sum = 0u; {each(n, 'sum += *p$i;')} {each(n, '*p$i = sum;')} }}")
    return wgsl(each(n, "var v$i = x;") + numbered(60, f"f$n({each(n, '&v$i,')});") + "x = v0;",
                numbered(60, function))


def wgsl_nested(n: int, opening: str, closing: str) -> str:
    nest = each(n, opening) + each(n, closing)
    function = f"fn f$n(a: u32) -> u32 {{ var x = a; {nest} return x; }}"
    return wgsl(numbered(100, "x = f$n(x);"), numbered(100, function))


@shape(12)
def wgsl_nested_ifs(n: int) -> str:
    return wgsl_nested(n, "if x > $iu { var v$i = x * 3u; x += data[v$i];", "x ^= 5u; }")


@shape(12)
def wgsl_nested_loops(n: int) -> str:
    return wgsl_nested(n, "for (var i$i = 0u; i$i < 4u; i$i++) { x += data[i$i];", "}")


def wgsl_nested_variables(n: int, opening: str) -> str:
    """Each level declares a variable, and the innermost assigns to them all."""
    nest = each(n, "var v$i = x;" + opening) + each(n, "v$i += x;") + each(n, "}")
    function = f"fn f$n(a: u32) -> u32 {{ var x = a; {nest} return x; }}"
    return wgsl(numbered(100, "x = f$n(x);"), numbered(100, function))


@shape(12)
def wgsl_variables_in_nested_ifs(n: int) -> str:
    return wgsl_nested_variables(n, "if v$i > $iu {")


@shape(12)
def wgsl_variables_in_nested_loops(n: int) -> str:
    return wgsl_nested_variables(n, "while v$i < 4u {")


@shape(24)
def wgsl_else_ifs(n: int) -> str:
    return wgsl_nested(n, "if x == $iu { x += data[x]; } else", "").replace("return", "{} return")


@shape(24)
def wgsl_nested_expressions(n: int) -> str:
    return wgsl(numbered(800, f"x = {each(n, '(x + ', '')}1u{')' * n};"))


@shape(24)
def wgsl_nested_types(n: int) -> str:
    types = ("struct S$n_0 { a: u32 }" + each(n, "struct S$n_$j { a: u32, b: S$n_$i }")
             + f"var<workgroup> w$n: S$n_{n};")
    return wgsl(numbered(250, "x += w$n.a;"), numbered(250, types))


# OpenCL C.

def cl_kernel(name: str, body: str) -> str:
    return (f"kernel void {name}(global uint* data, global uint* other) {{\n"
            f"uint x = data[0];\n{body}\ndata[0] = x;\n}}\n")


def cl(body: str, declarations: str = "") -> str:
    return declarations + "\n" + cl_kernel("k", body)


@shape(2500)
def cl_statements(n: int) -> str:
    return cl(each(n, "x = x * $j + data[x];"))


@shape(100)
def cl_builtin_calls(n: int) -> str:
    return cl(each(n, "x += (uint)sin((float)min(x, $iu));"))


@shape(1200)
def cl_branches(n: int) -> str:
    return cl(each(n, "uint v$i = x; if (x > $i) v$i++; else x += v$i; data[$i] = v$i;"))


@shape(1200)
def cl_loops(n: int) -> str:
    return cl(each(n, "for (size_t i = 0; i < x; i++) data[i] += $i;"))


@shape(1600)
def cl_cases(n: int) -> str:
    return cl(f"switch (x) {{ {each(n, 'case $i: x += data[x]; break;')} }}")


@shape(1600)
def cl_cases_falling_through(n: int) -> str:
    return cl(f"switch (x) {{ {each(n, 'case $i: x += data[x];')} }}")


@shape(1000)
def cl_gotos_forward(n: int) -> str:
    return cl(each(n, "if (x == $i) goto l$i; x += data[x]; l$i: x++;"))


@shape(1400)
def cl_gotos_to_one_label(n: int) -> str:
    return cl(each(n, "if (x == $i) goto done; x += data[x];") + "done:;")


@shape(700)
def cl_gotos_tangled(n: int) -> str:
    return cl(each(n, "l$i: x += data[x]; if (x & 1) goto l$j; if (x & 2) goto l0; x++;")
              + f"l{n}:;")


@shape(1200)
def cl_functions(n: int) -> str:
    return cl(each(n, "x = f$i(data + x);"),
              each(n, "uint f$i(global uint* p) { return p[1] + $i; }"))


def cl_chain(n: int) -> str:
    return ("uint f0(global uint* p) { return *p; }\n"
            + each(n, "uint f$j(global uint* p) { return f$i(p + 1) + *p; }"))


@shape(1000)
def cl_call_depth(n: int) -> str:
    return cl(f"x = f{n}(data) + f{n}(other);", cl_chain(n))


@shape(1200, "-cl-std=CL2.0")
def cl_generic_call_depth(n: int) -> str:
    return cl(f"x = f{n}(data); x = f{n}(&x);", cl_chain(n).replace("global ", ""))


@shape(400)
def cl_kernels(n: int) -> str:
    return cl_chain(2) + each(n, cl_kernel("k$i", "x += f2(other + get_global_id(0));"))


@shape(700)
def cl_kernels_on_one_chain(n: int) -> str:
    return ("uint f0(uint a) { return a; }\n" + each(n, "uint f$j(uint a) { return f$i(a) * a; }")
            + each(n, cl_kernel("k$i", f"x += f{n}(x);")))


@shape(1600)
def cl_globals(n: int) -> str:
    return cl(each(n, "x += get(g$i + x);"),
              "uint get(constant uint* p) { return *p; }\n"
              + each(n, "constant uint g$i[2] = {$i, $j};"))


@shape(1600)
def cl_members(n: int) -> str:
    return cl("global S* s = (global S*)other; S copy = *s;"
              + each(n, "copy.m$i += x;") + "s[1] = copy;",
              f"typedef struct {{ {each(n, 'uint m$i;')} }} S;")


@shape(1000)
def cl_pointer_variables(n: int) -> str:
    return cl("global uint* p0 = data;"
              + each(n, "global uint* p$j = x > $i ? p$i + 1 : other; x += *p$j;"))


@shape(4000)
def cl_pointers_in_a_loop(n: int) -> str:
    """What a pointer may reach passes to one more variable on each trip."""
    return cl(each(n + 1, "global uint* p$i = data;") + "while (x--) {"
              + each(n, "p$i = p$j;") + f"p{n} = other; }} x = *p0;")


@shape(2500)
def cl_pointers_back_through_calls(n: int) -> str:
    return cl(each(n + 1, "global uint* p$i = data;") + "while (x--) {"
              + each(n, "p$i = next(p$j);") + f"p{n} = other; }} x = *p0;",
              "global uint* next(global uint* p) { return p + 1; }")


@shape(1200)
def cl_pointers_back_through_memory(n: int) -> str:
    return cl(each(n + 1, "global uint* p$i[2] = {data, data};") + "while (x--) {"
              + each(n, "p$i[x & 1] = p$j[x & 1];") + f"p{n}[0] = other; }} x = *p0[0];")


@shape(1200)
def cl_pointer_members(n: int) -> str:
    return cl("S s[2];" + each(n + 1, "s[x & 1].p$i = data;") + "while (x--) {"
              + each(n, "s[0].p$i = s[1].p$j;") + f"s[1].p{n} = other; }} x = *s[0].p0;",
              f"typedef struct {{ {each(n + 1, 'global uint* p$i;')} }} S;")


@shape(700)
def cl_addresses_in_a_buffer(n: int) -> str:
    """Each load must be shown to follow a store of an address."""
    return cl("global ulong* slots = (global ulong*)other;"
              + each(n, "slots[$i] = (ulong)(data + $i); if (x == $i) return;")
              + each(n, "x += *(global uint*)slots[$i];"))


@shape(1000)
def cl_pointers_to_locals(n: int) -> str:
    return cl(each(n, "uint a$i[2] = {x, $i}; add(a$i + (x & 1)); x += a$i[0];"),
              "void add(uint* p) { *p += 1; }")


@shape(25)
def cl_pointer_parameters(n: int) -> str:
    function = f"void f$n({each(n, 'global uint* p$i', ',')}) {{ {each(n, '*p$i += 1;')} }}"
    return cl(numbered(150, f"f$n({each(n, 'data + $i', ',')});"), numbered(150, function))


def cl_nested(n: int, opening: str, closing: str) -> str:
    nest = each(n, opening) + each(n, closing)
    function = f"uint f$n(global uint* data, uint x) {{ {nest} return x; }}"
    return cl(numbered(40, "x = f$n(data, x);"), numbered(40, function))


@shape(24)
def cl_nested_ifs(n: int) -> str:
    return cl_nested(n, "if (x > $i) { uint v$i = x * 3; x += data[v$i];", "x ^= 5; }")


@shape(24)
def cl_nested_loops(n: int) -> str:
    return cl_nested(n, "for (int i$i = 0; i$i < 4; i$i++) { x += data[i$i];", "}")


@shape(20)
def cl_units(n: int) -> list[str]:
    unit = ("uint f$j(global uint* p); static uint own(uint a) { return a + $i; }\n"
            "uint f$i(global uint* p) { return own(f$j(p + 1)); }")
    last = cl("x = f0(data);", f"uint f0(global uint*); uint f{n}(global uint* p) {{ return *p; }}")
    return each(n, unit, "\0").split("\0") + [last]


EMPTY = {"wgsl": Shape("empty", "wgsl", 1, lambda n: wgsl("")),
         "cl": Shape("empty", "cl", 1, lambda n: cl(""))}
